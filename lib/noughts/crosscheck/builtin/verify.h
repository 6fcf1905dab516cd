// Holds win checkers to each other.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <functional>
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/boards/cases.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"
#include "noughts/engine/tally.h"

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

// The boards on which one checker gave the same wrong answer. Misère is applied.
struct Finding {
  std::string checker;
  uint64_t count;
  Board board;                             // The one with the fewest stones.
  std::optional<std::vector<Cell>> moves;  // If a game reaches it.
  Outcome expected;
  Outcome got;
};

struct CheckerTotals {
  std::string name;
  uint64_t boards = 0;
  uint64_t disagreements = 0;
  Tally reachable;  // Its answers on the reachable boards.
};

struct Verification {
  Game game;
  VerifyOptions options;
  bool exhaustive = false;
  uint64_t boards = 0;
  uint64_t disagreements = 0;  // Boards.
  std::vector<CheckerTotals> checkers;
  std::vector<Finding> findings;  // Smallest board first.
  std::optional<Tally> census;    // What each checker's totals must be, if exhaustive.

  bool AgreesWithCensus() const;
  bool Passed() const { return disagreements == 0 && AgreesWithCensus(); }
};

// Where checkers differ, the most common answer is the expected one, and a tie goes to the earlier
// checker. The result does not depend on the threads.
absl::StatusOr<Verification> Verify(const Game& game, std::span<const Checker> checkers,
                                    const VerifyOptions& options, const Resources& resources = {});

}  // namespace noughts::internal
