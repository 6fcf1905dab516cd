// A C++ win checker in any of the forms that the matcher and the benchmark take.
#ifndef NOUGHTS_TESTING_CALLABLE_H_
#define NOUGHTS_TESTING_CALLABLE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "noughts/classic/grid.h"
#include "noughts/engine/board.h"

namespace noughts::internal {

template <typename Cell>
std::vector<std::vector<Cell>> NestedCells(const Board& board, Cell empty, Cell x, Cell o) {
  std::vector<std::vector<Cell>> grid(board.game().rows());
  int cell = 0;
  for (const Mark mark : board.marks()) {
    grid[cell++ / board.game().cols()].push_back(mark == Mark::kX   ? x
                                                 : mark == Mark::kO ? o
                                                                    : empty);
  }
  return grid;
}

template <typename Checker>
inline constexpr bool kTakesBitboards = std::is_invocable_v<Checker, uint64_t, uint64_t>;

// The board, as the checker's arguments.
template <typename Checker>
auto ArgumentsFor(const Board& board) {
  if constexpr (kTakesBitboards<Checker>) {
    std::tuple<uint64_t, uint64_t> stones;
    for (int cell = 0; cell < board.game().cells() && cell < 64; ++cell) {
      const Mark mark = board.marks()[cell];
      if (mark != Mark::kEmpty)
        (mark == Mark::kX ? std::get<0>(stones) : std::get<1>(stones)) |= uint64_t{1} << cell;
    }
    return stones;
  } else if constexpr (std::is_invocable_v<Checker, Board&>) {
    return std::tuple(board);
  } else if constexpr (std::is_invocable_v<Checker, classic::Grid&>) {
    return std::tuple(classic::ToGrid(board));
  } else if constexpr (std::is_invocable_v<Checker, std::vector<std::vector<char>>&>) {
    return std::tuple(NestedCells(board, ' ', 'X', 'O'));
  } else {
    static_assert(std::is_invocable_v<Checker, std::vector<std::vector<int>>&>,
                  "a checker takes a noughts::Board, two uint64_t bitboards, or nested "
                  "std::vectors of std::string, char or int");
    return std::tuple(NestedCells(board, 0, 1, -1));
  }
}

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

struct CallableResult {
  bool passed;
  std::string report;
};

struct Callable {
  std::function<std::string(const Board&)> answer;
  bool bitboards;
  bool numbers;  // X is 1 and O is -1.
};

CallableResult VerifyCallable(const Callable& callable, const Game& game, bool draws);

template <typename Checker>
CallableResult VerifyFunction(Checker checker, const Game& game, bool draws) {
  using Arguments = decltype(ArgumentsFor<Checker>(std::declval<Board>()));
  const auto answer = [&](const Board& board) {
    Arguments arguments = ArgumentsFor<Checker>(board);
    return TextOfAnswer(std::apply(checker, arguments));
  };
  return VerifyCallable({answer, kTakesBitboards<Checker>,
                         std::is_same_v<Arguments, std::tuple<std::vector<std::vector<int>>>>},
                        game, draws);
}

// Shuffled positions of random games.
std::vector<Board> BoardsToTime(const Game& game);

}  // namespace noughts::internal

#endif  // NOUGHTS_TESTING_CALLABLE_H_
