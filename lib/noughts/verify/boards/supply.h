// The boards that Verify examines.
#ifndef NOUGHTS_VERIFY_BOARDS_SUPPLY_H_
#define NOUGHTS_VERIFY_BOARDS_SUPPLY_H_

#include <cstddef>
#include <functional>

#include "absl/status/statusor.h"
#include "noughts/engine/reachability.h"
#include "noughts/verify/boards/collector.h"
#include "noughts/verify/boards/options.h"

namespace noughts::internal {

// Boards, cut into tasks that threads can take in any order.
struct Supply {
  size_t tasks;
  // Gives a task's boards to `out`. False if it asked to stop.
  std::function<bool(size_t task, Collector& out)> produce;
};

inline bool IsExhaustive(const Game& game, const VerifyOptions& options) {
  return options.exhaustive || game.cells() <= kExhaustibleCells;
}

// One of the two below. OutOfRange if the game is too large to exhaust.
absl::StatusOr<Supply> SupplyFor(const Game& game, const VerifyOptions& options);

// Each board of the domain, once. The game has at most 30 cells.
Supply EveryBoard(const Game& game, const VerifyOptions& options);

// For a board too large to exhaust: every line, on sparse and on crowded boards; every near miss;
// draws and wins on the last cell; and every position of some random games. A board can come more
// than once.
Supply ChosenBoards(const Game& game, const VerifyOptions& options);

// How a game that `starter` allows reaches a board, if one does.
template <typename RulesPtr, typename Bits>
History HistoryOf(RulesPtr rules, const Stones<Bits>& stones, Starter starter) {
  const Mark first = FirstPlayer(rules, stones, starter);
  if (!IsReachable(rules, stones, first)) return {};
  return {first, LastMoveOf(rules, stones, first)};
}

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_SUPPLY_H_
