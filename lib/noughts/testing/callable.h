// A C++ win checker in any of the forms that the matcher and the benchmark take.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "noughts/engine/board.h"
#include "noughts/testing/arguments.h"

namespace noughts::internal {

template <typename Answer>
std::string TextOfAnswer(const Answer& answer) {
  std::ostringstream text;
  if constexpr (std::is_same_v<Answer, char>) {
    text << (answer == '\0' ? ' ' : answer);
  } else if constexpr (std::is_same_v<Answer, bool>) {
    text << std::boolalpha << answer;
  } else if constexpr (std::is_integral_v<Answer>) {
    text << +answer;
  } else if constexpr (requires { answer.has_value(), *answer; }) {
    text << (answer.has_value() ? TextOfAnswer(*answer) : "none");
  } else if constexpr (requires { text << answer; }) {
    text << answer;
  } else {
    static_assert(std::is_enum_v<Answer>, "a checker returns something that prints, or an enum");
    text << static_cast<int64_t>(answer);
  }
  return text.str();
}

struct CallableOptions {
  bool draws = false;
  CellValues symbols = {};  // For X, O and an empty cell, if the user has given them.
  bool numbered = false;
};

struct CallableResult {
  bool passed;
  std::string report;
  CellValues symbols = {};
};

struct Callable {
  enum class Cells : uint8_t { kFixed, kBits, kClassic, kChar, kNumber, kText, kTextOrRows, kEnum };

  // Nothing, if its board has another size.
  std::function<std::optional<std::string>(const Board&, Mark, const CellValues&)> answer;
  Cells cells;
  bool per_player;
  CellValues own = {};  // Those that its types suggest.
};

CallableResult VerifyCallable(const Callable& callable, const Game& game,
                              const CallableOptions& options);

// X, O and an empty cell, as far as the enum has the usual names for them.
template <typename Enum>
CellValues MembersOf() {
  CellValues members;
#define NOUGHTS_MEMBER(place, name)                                           \
  if constexpr (requires { Enum::name; }) {                                   \
    if (members.size() == (place)) members.push_back(Symbol::Of(Enum::name)); \
  }
#define NOUGHTS_MEMBERS(place, a, b, c, d) \
  NOUGHTS_MEMBER(place, a)                 \
  NOUGHTS_MEMBER(place, b) NOUGHTS_MEMBER(place, c) NOUGHTS_MEMBER(place, d)
  NOUGHTS_MEMBERS(0, X, kX, Cross, CROSS);
  NOUGHTS_MEMBERS(1, O, kO, Nought, NOUGHT);
  NOUGHTS_MEMBERS(2, Empty, kEmpty, EMPTY, Blank);
  NOUGHTS_MEMBERS(2, None, kNone, NONE, BLANK);
#undef NOUGHTS_MEMBERS
#undef NOUGHTS_MEMBER
  return members;
}

template <typename Checker>
constexpr Callable::Cells CellsTakenBy() {
  using Cells = Callable::Cells;
  using Taken = Arguments<Checker>;
  using First = typename Taken::First;
  using Cell = typename CellOf<First>::Type;
  if (Taken::kBitboards) return Cells::kBits;
  if (std::is_same_v<First, Board>) return Cells::kFixed;
  if (std::is_same_v<typename Taken::Values, std::tuple<classic::Grid>>) return Cells::kClassic;
  if (std::is_enum_v<Cell>) return Cells::kEnum;
  if (!kIsText<Cell>) return std::is_same_v<Cell, char> ? Cells::kChar : Cells::kNumber;
  if (CellOf<First>::kDepth == 0 || std::is_same_v<typename Taken::Last, char>) return Cells::kChar;
  return CellOf<First>::kDepth > 1 || Taken::kPerPlayer ? Cells::kText : Cells::kTextOrRows;
}

template <typename Checker>
CallableResult VerifyFunction(Checker checker, const Game& game, const CallableOptions& options) {
  const auto answer = [&](const Board& board, Mark player, const CellValues& symbols) {
    Arguments<Checker> arguments(board, player, symbols);
    return arguments.fits() ? std::optional(TextOfAnswer(arguments.CallWith(checker)))
                            : std::nullopt;
  };
  Callable callable = {answer, CellsTakenBy<Checker>(), Arguments<Checker>::kPerPlayer};
  using Cell = typename CellOf<typename Arguments<Checker>::First>::Type;
  if constexpr (std::is_enum_v<Cell>) callable.own = MembersOf<Cell>();
  return VerifyCallable(callable, game, options);
}

// Shuffled positions of random games.
std::vector<Board> BoardsToTime(const Game& game);

}  // namespace noughts::internal
