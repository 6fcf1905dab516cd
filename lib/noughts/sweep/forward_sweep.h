#ifndef NOUGHTS_SWEEP_FORWARD_SWEEP_H_
#define NOUGHTS_SWEEP_FORWARD_SWEEP_H_

#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// Makes every legal move from every position in progress, ply by ply, and counts each ply that has
// a position, as far as the context's goal. Its classes are those of the planes, which may be fewer
// than the game's symmetries.
absl::StatusOr<std::vector<LayerCount>> SweepForwards(SweepContext& context);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_FORWARD_SWEEP_H_
