#ifndef NOUGHTS_SOLVE_BACK_SWEEP_H_
#define NOUGHTS_SOLVE_BACK_SWEEP_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/position.h"
#include "noughts/solve/table_writer.h"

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

// OutOfRange or ResourceExhausted if the game is too large.
absl::Status RequireSolvable(const Game& game, bool saving, const Resources& resources);

// Sweeps backwards twice, once with each player aiming to win.
absl::StatusOr<BackSweepResult> SweepBack(const Game& game, const BackSweepJob& job,
                                          const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_BACK_SWEEP_H_
