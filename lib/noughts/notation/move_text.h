#ifndef NOUGHTS_NOTATION_MOVE_TEXT_H_
#define NOUGHTS_NOTATION_MOVE_TEXT_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "noughts/engine/position.h"

namespace noughts::internal {

// One move, as a number or as a place such as h8. It need not be legal, or even on the board.
std::optional<Cell> CellOfText(const Position& position, absl::string_view text);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_MOVE_TEXT_H_
