#ifndef NOUGHTS_SWEEP_BACKWARD_SWEEP_H_
#define NOUGHTS_SWEEP_BACKWARD_SWEEP_H_

// The solver's sweep. It goes from the last ply to the first twice: one player aims to win, and the
// other not to lose.

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

// By who aims to win, and by ply: what Sweeper::Solve counts.
using AimCounts = ByPlayer<std::vector<uint64_t>>;

// No game goes on beyond `last_ply`.
absl::StatusOr<AimCounts> SweepBackwards(SweepContext& context, int first_ply, int last_ply,
                                         Listeners listeners);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_BACKWARD_SWEEP_H_
