// A board as the arguments of a C++ win checker, in whatever types that takes.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "noughts/classic/classic.h"
#include "noughts/engine/board.h"

namespace noughts::internal {

template <typename T>
inline constexpr bool kIsText =
    std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>;

template <typename T>
inline constexpr bool kIsOptional = requires(T value) { value.has_value(); };

template <typename T>
inline constexpr bool kIsBitboard = std::is_integral_v<T> || requires(T bits) { bits.to_ullong(); };

// What a cell holds. A character has both the text and the number.
struct Symbol {
  enum class Kind : uint8_t { kChar, kNumber, kText };

  template <typename T>
  static Symbol Of(const T& value) {
    if constexpr (std::is_same_v<T, char>) {
      return {Kind::kChar, std::string(1, value), value};
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      return {Kind::kText, std::string(value), 0};
    } else {
      return {Kind::kNumber, std::to_string(static_cast<int64_t>(value)),
              static_cast<int64_t>(value)};
    }
  }

  Kind kind;
  std::string text;
  int64_t number;
  bool empty = false;
};

// For X and O, and then for each cell while it is empty.
using CellValues = std::vector<Symbol>;

inline uint64_t BitboardOf(const Board& board, Mark player) {
  uint64_t stones = 0;
  for (int cell = 0; cell < board.game().cells() && cell < 64; ++cell) {
    if (board.marks()[cell] == player) stones |= uint64_t{1} << cell;
  }
  return stones;
}

template <typename T>
struct ItemOf {
  using Type = void;
};

template <typename T>
  requires(requires(T& items) { items[0]; })
struct ItemOf<T> {
  using Type = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;
};

// The type of a cell, and how many sequences lie round it. Text counts as a cell.
template <typename T, typename Item = typename ItemOf<T>::Type>
struct CellOf {
  using Type = typename CellOf<Item>::Type;
  static constexpr int kDepth = 1 + CellOf<Item>::kDepth;
};

template <typename T, typename Item>
  requires(std::is_void_v<Item> || kIsText<T> || kIsBitboard<T>)
struct CellOf<T, Item> {
  using Type = T;
  static constexpr int kDepth = 0;
};

template <typename T>
struct CellOf<std::optional<T>, void> : CellOf<T> {};

// The types in which the checker's arguments are held.
template <typename Result, typename... Parameters>
std::tuple<std::remove_cvref_t<Parameters>...> HeldFor(std::function<Result(Parameters...)>);

template <typename Checker>
auto ArgumentTypes() {
  using std::type_identity;
  if constexpr (std::is_invocable_v<Checker, uint64_t, uint64_t>) {
    return type_identity<std::tuple<uint64_t, uint64_t>>();
  } else if constexpr (std::is_invocable_v<Checker, Board&>) {
    return type_identity<std::tuple<Board>>();
  } else if constexpr (std::is_invocable_v<Checker, classic::Grid&>) {
    return type_identity<std::tuple<classic::Grid>>();
  } else if constexpr (std::is_invocable_v<Checker, std::vector<std::vector<char>>&>) {
    return type_identity<std::tuple<std::vector<std::vector<char>>>>();
  } else if constexpr (std::is_invocable_v<Checker, std::vector<std::vector<int>>&>) {
    return type_identity<std::tuple<std::vector<std::vector<int>>>>();
  } else {
    return type_identity<decltype(HeldFor(std::function(std::declval<Checker>())))>();
  }
}

// Puts symbols into values of any type, and owns what those point to.
class Filler {
 public:
  using Cells = std::span<const Symbol* const>;

  // False if an array in it has another size than the board.
  template <typename T>
  bool Fill(T& value, Cells cells, size_t rows) {
    if constexpr (kIsText<T>) {
      std::string& text = *Make<std::string>(1);
      for (const Symbol* cell : cells) text += cell->text;
      value = text;
    } else if constexpr (kIsOptional<T>) {
      if (!cells[0]->empty) Fill(value.emplace(), cells, rows);
    } else if constexpr (CellOf<T>::kDepth == 0) {
      value = static_cast<T>(cells[0]->number);
    } else {
      return FillItems(value, cells, rows);
    }
    return true;
  }

 private:
  template <typename T>
  bool FillItems(T& value, Cells cells, size_t rows) {
    using Item = typename ItemOf<T>::Type;
    const bool text_rows = kIsText<Item> && cells[0]->kind == Symbol::Kind::kChar && rows > 0;
    const size_t count = CellOf<T>::kDepth > 1 || text_rows ? rows : cells.size();
    Item* items = nullptr;
    if constexpr (std::is_pointer_v<T>) {
      value = items = Make<Item>(count + 1);  // Characters end with a zero.
    } else if constexpr (requires { value.subspan(0); }) {
      items = Make<Item>(count);
      value = T(items, count);
    } else {
      if constexpr (requires { value.resize(count); }) value.resize(count);
      if (std::size(value) != count) return false;
      items = std::data(value);
    }
    const size_t each = cells.size() / count;
    bool fits = true;
    for (size_t i = 0; i < count; ++i) fits &= Fill(items[i], cells.subspan(i * each, each), 0);
    return fits;
  }

  template <typename T>
  T* Make(size_t count) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): T may be an array itself, which no vector holds.
    const std::shared_ptr<T[]> items(new T[count]());
    owned_.push_back(items);
    return items.get();
  }

  std::vector<std::shared_ptr<const void>> owned_;
};

template <typename Checker>
class Arguments {
 public:
  using Values = typename decltype(ArgumentTypes<Checker>())::type;
  using First = std::tuple_element_t<0, Values>;
  static constexpr size_t kCount = std::tuple_size_v<Values>;
  static_assert(kCount <= 2, "a checker takes a board, a board and a player, or two bitboards");
  using Last = std::tuple_element_t<kCount - 1, Values>;

  static constexpr bool kBitboards = kIsBitboard<First>;
  static constexpr bool kPerPlayer = kCount == (kBitboards ? 1 : 2);

  Arguments(const Board& board, Mark player, const CellValues& symbols) : values_(Start(board)) {
    if constexpr (kBitboards) {
      std::get<0>(values_) = BitboardOf(board, kPerPlayer ? player : Mark::kX);
      if constexpr (!kPerPlayer) std::get<1>(values_) = BitboardOf(board, Mark::kO);
    } else if constexpr (std::is_same_v<First, Board>) {
      if constexpr (kPerPlayer) std::get<1>(values_) = player;
    } else {
      std::vector<const Symbol*> cells;
      for (const Mark mark : board.marks())
        cells.push_back(&symbols[mark == Mark::kX ? 0 : mark == Mark::kO ? 1 : 2 + cells.size()]);
      fits_ =
          filler_.Fill(std::get<0>(values_), cells, board.game().layers() * board.game().rows());
      const Symbol* mover = &symbols[player == Mark::kX ? 0 : 1];
      if constexpr (kPerPlayer) filler_.Fill(std::get<1>(values_), {&mover, 1}, 0);
    }
  }

  bool fits() const { return fits_; }
  auto CallWith(Checker& checker) { return std::apply(checker, values_); }

 private:
  static Values Start(const Board& board) {
    if constexpr (!std::is_same_v<First, Board>) {
      return {};
    } else if constexpr (kPerPlayer) {
      return {board, Mark::kX};
    } else {
      return {board};
    }
  }

  Filler filler_;
  Values values_;
  bool fits_ = true;
};

}  // namespace noughts::internal
