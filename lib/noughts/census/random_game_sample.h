#ifndef NOUGHTS_CENSUS_RANDOM_GAME_SAMPLE_H_
#define NOUGHTS_CENSUS_RANDOM_GAME_SAMPLE_H_

#include <cstdint>

#include "absl/status/status.h"
#include "noughts/census/positions.h"

namespace noughts::internal {

// As SamplePositions, but each comes from a game of its own with uniformly random moves. So the
// sample is not uniform. It is short if a long run of games gives no new position.
absl::Status SampleRandomGames(const Game& game, const PositionFilter& filter, uint64_t count,
                               uint64_t seed, const PositionVisitor& visit,
                               const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_RANDOM_GAME_SAMPLE_H_
