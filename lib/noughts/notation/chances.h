#pragma once

// From an agent's numbers to the chance that it gives each move.

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "noughts/engine/position.h"
#include "noughts/notation/forms.h"

namespace noughts::internal {

// `row` has a number for each of the game's MoveNumbers, and gets their chances in its place. A
// score may be NaN, for none. The error does not name the position.
absl::Status ToChances(const Position& position, Answers answers, std::span<double> row);

// The legal moves that have a chance in such a row.
std::vector<MoveChance> ListChances(const Position& position, std::span<const double> row);

// Of those, the ones with the highest.
std::vector<Cell> LikeliestMoves(std::span<const MoveChance> chances);

// The error, with the position before its message.
absl::Status InPosition(const Position& position, const absl::Status& error);

}  // namespace noughts::internal
