// The `hash` method: breadth-first search on one thread, with a hash set for each ply.
#ifndef NOUGHTS_CENSUS_HASH_SEARCH_H_
#define NOUGHTS_CENSUS_HASH_SEARCH_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/game.h"
#include "noughts/sweep/layer_count.h"

namespace noughts::internal {

// Both take at most 32 cells.
absl::StatusOr<std::vector<LayerCount>> HashSearch(const Game& game, const Resources& resources);
uint64_t HashSearchBytes(const Game& game, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_HASH_SEARCH_H_
