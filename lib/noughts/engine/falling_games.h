#ifndef NOUGHTS_ENGINE_FALLING_GAMES_H_
#define NOUGHTS_ENGINE_FALLING_GAMES_H_

#include <cstdint>

#include "noughts/engine/position.h"
#include "noughts/engine/tally.h"

namespace noughts::internal {

// Random games under gravity, one to each 64-bit lane of a vector. The board has at most 64 cells,
// the lines have no flanks, and `start` is in progress. Misère is not applied.
Tally PlayFallingGames(const Position& start, uint64_t games, uint64_t seed);

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_FALLING_GAMES_H_
