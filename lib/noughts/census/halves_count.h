// The census for a solve, which needs its figures and none of its bits. It counts as the `count`
// method does, but by the sweep's halves: one subset-sum transform over half B serves every ply,
// for each symmetry class of the last mover's stones on half A.
#ifndef NOUGHTS_CENSUS_HALVES_COUNT_H_
#define NOUGHTS_CENSUS_HALVES_COUNT_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/game.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/planes.h"

namespace noughts::internal {

// For rules that allow any order of moves. Each position is a class of its own, for MergeClasses.
absl::StatusOr<std::vector<LayerCount>> CountByHalves(const Game& game, const Planes& planes,
                                                      int threads, const Resources& resources);

// All the boards of a ply, reachable or not, by whether the player who moved last has a line.
struct BoardCount {
  uint64_t with_line;
  uint64_t without_line;
};

std::vector<BoardCount> CountBoards(const Game& game, const Planes& planes, int threads);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_HALVES_COUNT_H_
