#ifndef NOUGHTS_ENGINE_MOVES_H_
#define NOUGHTS_ENGINE_MOVES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "noughts/engine/position.h"

namespace noughts::internal {

enum class Foul : uint8_t { kGameOver, kOffBoard, kTaken };

// "the game is over", "it is off the board" or "it is taken".
std::string_view Explain(Foul foul);

// Position::Play in place. After a foul the position is unchanged.
std::optional<Foul> TryMove(Position& position, Cell cell);

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_MOVES_H_
