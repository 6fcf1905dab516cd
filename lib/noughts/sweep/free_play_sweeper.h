#ifndef NOUGHTS_SWEEP_FREE_PLAY_SWEEPER_H_
#define NOUGHTS_SWEEP_FREE_PLAY_SWEEPER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "noughts/sweep/sweep_sizes.h"
#include "noughts/sweep/sweeper.h"

// The sweep of a game in which every empty cell is a move. docs/algorithms.md explains it.
namespace noughts::internal {

absl::StatusOr<std::unique_ptr<Sweeper>> NewFreePlaySweeper(SweepContext& context,
                                                            SweepDirection way);

// `threads` are the most that may be used.
SweepSizes SizesOf(const Layout& layout, const SweepGoal& goal, int threads, int ranks);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_FREE_PLAY_SWEEPER_H_
