// Boards in a --layout, as text.
#ifndef NOUGHTS_NOTATION_OBSERVATION_TEXT_H_
#define NOUGHTS_NOTATION_OBSERVATION_TEXT_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "noughts/notation/board_text.h"

namespace noughts::internal {

// The spelling by which the text is cut, before its cells are put in order.
Spelling WithoutLayout(Spelling spelling);

// SplitBoard, for a spelling that has a layout.
bool SplitObservation(absl::string_view text, const Spelling& spelling, RawBoard& board);

// Turns pieces in the spelling's layout into cells, row by row. False if they make no board.
bool ArrangeCells(const Spelling& spelling, RawBoard& board);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_OBSERVATION_TEXT_H_
