#ifndef NOUGHTS_SWEEP_SWEEP_H_
#define NOUGHTS_SWEEP_SWEEP_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/game.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/store.h"

namespace noughts::internal {

// Makes every legal move from every position in progress, ply by ply, and counts each ply that has
// a position. `layout` is the game's, and `store` is empty.
absl::StatusOr<std::vector<LayerCount>> Sweep(const Game& game, const Layout& layout, Store& store,
                                              const Resources& resources);

// The memory that a sweep, either way, takes beside its store's.
uint64_t SweepBytes(const Layout& layout, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_SWEEP_H_
