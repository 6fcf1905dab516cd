// The search that stands in for the late plies of a large table.
#pragma once

#include "noughts/engine/position.h"

namespace noughts::internal {

// It needs free play on at most 30 cells, in which a stone never hurts its owner.
bool CanSearchEndgames(const Game& game);

// For a position in progress, with few empty cells.
Outcome ValueOfEndgame(const Position& position);

}  // namespace noughts::internal
