// Holds win checkers to each other.
#ifndef NOUGHTS_VERIFY_BUILTIN_VERIFY_H_
#define NOUGHTS_VERIFY_BUILTIN_VERIFY_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/board.h"
#include "noughts/engine/tally.h"
#include "noughts/verify/boards/supply.h"
#include "noughts/verify/builtin/checker.h"

namespace noughts::internal {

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

#endif  // NOUGHTS_VERIFY_BUILTIN_VERIFY_H_
