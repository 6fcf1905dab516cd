#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/position.h"

namespace noughts {

// Plays a game's moves. They are cell numbers from 1 ("5,1,9"), or under gravity columns from 1;
// where each has one digit, they need nothing between them ("4453"). On a board of one layer they
// may also be coordinates ("h8,i9"), with a1 at the bottom left.
absl::StatusOr<Position> ParseMoves(const Game& game, std::string_view text);

// The same moves from any position, as their cells.
absl::StatusOr<std::vector<Cell>> ParseMoveList(const Position& start, std::string_view text);

}  // namespace noughts
