#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "noughts/engine/position.h"

namespace noughts {

enum class Foul : uint8_t { kGameOver, kOffBoard, kTaken, kColumnFull, kFloating };

// Such as "the game is over" or "it is taken".
std::string_view Explain(Foul foul);

// Position::Play in place. After a foul the position is unchanged.
std::optional<Foul> TryMove(Position& position, Cell cell);

// Whether the game is still in progress after a legal move.
inline bool GoesOn(const Position& position, Cell cell) {
  return position.Play(cell)->outcome() == Outcome::kInProgress;
}

// People give a move as one number: that of its cell, or under gravity that of its column. Here
// they count from 0.
int MoveNumbers(const Game& game);
int NumberOfMove(const Game& game, Cell cell);
// For a number out of range or a full column, a cell at which TryMove gives that foul.
Cell MoveOfNumber(const Position& position, int number);

}  // namespace noughts
