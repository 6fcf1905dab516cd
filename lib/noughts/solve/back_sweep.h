#ifndef NOUGHTS_SOLVE_BACK_SWEEP_H_
#define NOUGHTS_SOLVE_BACK_SWEEP_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/position.h"
#include "noughts/table/table_writer.h"

namespace noughts::internal {

struct BackSweepJob {
  int first_ply = 0;
  int last_ply = 0;                   // No game goes on beyond it.
  std::span<const Position> queries;  // In progress, and between those plies.
  TableWriter* table = nullptr;
};

struct BackSweepResult {
  std::vector<Outcome> values;  // Of the queries.

  // By who aims to win, and by ply: the positions in progress in which the mover gets their aim.
  ByPlayer<std::vector<uint64_t>> achieved;
};

// OutOfRange if the board is too large for any context.
absl::Status RequireSolvableSize(const Game& game);

// ResourceExhausted if the context's memory is too small.
absl::Status RequireSolvable(const SweepContext& context, bool saving);

// Both, for a sweep in memory with no table.
absl::Status RequireSolvable(const Game& game, const Resources& resources);

// Sweeps backwards twice, once with each player aiming to win.
absl::StatusOr<BackSweepResult> SweepBack(SweepContext& context, const BackSweepJob& job);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_BACK_SWEEP_H_
