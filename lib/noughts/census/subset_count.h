// The `count` method. A position is reachable if the waiting player's stones have no line, and the
// last mover's have none or only lines that share a cell. So each ply is a number of pairs of
// disjoint sets, which a subset-sum transform counts. It makes no move and shares only the win
// masks with the sweep. Under the exact rule StoneOrders says which sets are reachable.
#ifndef NOUGHTS_CENSUS_SUBSET_COUNT_H_
#define NOUGHTS_CENSUS_SUBSET_COUNT_H_

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/game.h"
#include "noughts/rules/symmetries.h"
#include "noughts/sweep/layer_count.h"

namespace noughts::internal {

// These take a game without gravity, of at most 30 cells.
absl::StatusOr<std::vector<LayerCount>> SubsetCount(const Game& game, const Resources& resources);
uint64_t SubsetCountBytes(const Game& game, const Resources& resources);

// Turns the classes of `layers`, which are those under a group of the game's symmetries, into the
// classes under all of them. It counts the few positions that each other symmetry leaves unchanged.
absl::Status MergeClasses(const Game& game, std::span<const Permutation> group,
                          const Resources& resources, std::vector<LayerCount>& layers);

// For rules that allow any order. Sees each set of stones that can have just ended a game, with the
// number of positions of a ply in which the last mover has it. Threads call it at once, each with
// its own number below ThreadLimit.
using EndedVisitor = std::function<void(int worker, uint32_t set, int ply, uint64_t positions)>;
absl::Status ForEachEndedSet(const Game& game, const Resources& resources,
                             const EndedVisitor& visit);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_SUBSET_COUNT_H_
