#ifndef NOUGHTS_VERIFY_BUILTIN_CHECKER_H_
#define NOUGHTS_VERIFY_BUILTIN_CHECKER_H_

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/verify/boards/cases.h"

namespace noughts::internal {

// A win checker under test.
struct Checker {
  std::string name;
  // Gives the owner of the lines on each board, without misère. Several threads call it at once.
  std::function<void(const Cases& cases, std::span<Outcome> outcomes)> check;
  // It is held only to reachable boards.
  bool needs_moves = false;
  // Where both players have a line, it names the owner of the first that CompletedLines lists.
  bool one_verdict = false;
};

std::vector<Checker> BuiltInCheckers(const Game& game);

// The `referee` checker: it plays a game to each reachable board through classic::TicTacToe, and
// gives the result of the last move. A move that the referee refuses shows as kBoth, which is wrong
// for every reachable board.
void CheckByReferee(const Game& game, const Cases& cases, std::span<Outcome> outcomes);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BUILTIN_CHECKER_H_
