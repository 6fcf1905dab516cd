#pragma once

#include <cstdint>

#include "noughts/engine/position.h"
#include "noughts/engine/tally.h"

namespace noughts {

// Plays `games` games from `start` to their end, each move uniformly random, and counts who won.
// The result depends only on the arguments.
Tally RandomPlayouts(const Position& start, uint64_t games, uint64_t seed);

}  // namespace noughts
