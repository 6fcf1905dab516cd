#pragma once

// The boards that a checker is asked about.

#include <cstddef>
#include <cstdint>
#include <functional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/boards/cases.h"
#include "noughts/crosscheck/boards/questions.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {

// 4x5 takes minutes, and each further cell three times as long.
inline constexpr int kExhaustibleCells = 20;

enum class Domain : uint8_t { kReachable, kAll };

struct VerifyOptions {
  Domain domain = Domain::kReachable;
  Starter first = Starter::kX;
  bool exhaustive = false;  // Even beyond kExhaustibleCells.
  // For a board that is not exhausted.
  uint64_t random_games = 1000;
  uint64_t seed = 1;
};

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

// Unimplemented for rules under which no checker is asked about any board.
absl::Status RequireCheckable(const Game& game);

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

struct Batching {
  size_t bytes;         // Of boards, in one batch.
  bool each_last_move;  // A board comes once for each move that can have been its last.
};

// Gives the supply's boards to `use`, in order and on the caller's thread. Where it may, another
// thread makes the next batch meanwhile. `use` returns false to stop.
absl::Status ForEachBatch(const Game& game, const Supply& supply, bool exhaustive,
                          const Batching& batching, const Resources& resources,
                          absl::FunctionRef<bool(const Questions&)> use);

// The small fixed set of reachable boards on which a checker's convention is chosen and its words
// are learnt: wins by several lines for each player, draws, and boards in progress, sparse and
// crowded. The first kFewPlainBoards have one or two of each kind. A checker that `needs_moves`
// does not get the empty board.
Questions PlainBoards(const Game& game, bool needs_moves = false);
inline constexpr size_t kFewPlainBoards = 10;

}  // namespace noughts::internal
