#ifndef NOUGHTS_SWEEP_GRAVITY_GRAVITY_SWEEPER_H_
#define NOUGHTS_SWEEP_GRAVITY_GRAVITY_SWEEPER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

// The sweep under gravity, which docs/gravity.md explains. Backwards, it needs the census of the
// plies that are counted to have been swept in the same context.
absl::StatusOr<std::unique_ptr<Sweeper>> NewGravitySweeper(SweepContext& context,
                                                           SweepDirection way);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_GRAVITY_GRAVITY_SWEEPER_H_
