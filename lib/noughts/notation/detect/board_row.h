// From a row of fields to a board.
#ifndef NOUGHTS_NOTATION_DETECT_BOARD_ROW_H_
#define NOUGHTS_NOTATION_DETECT_BOARD_ROW_H_

#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/notation/board_text.h"
#include "noughts/notation/detect/column_mapping.h"
#include "noughts/notation/formats/file_format.h"

namespace noughts::internal {

// As SplitBoard, for the fields in the window.
bool SplitWindow(const FieldRow& row, const Window& window, const Spelling& spelling,
                 RawBoard& board);

// Among boards of the `usual` size, a square is taken at its word. Any other shape is more likely
// a slip, such as a row left out.
inline bool IsCredible(BoardSize size, BoardSize usual) {
  return size == usual || (size.rows == size.cols && size.rows >= 3 && usual.layers == 1);
}

// Gives the row's marks and size, or else returns what is wrong with it. `board` is scratch space.
std::string DecodeBoard(const FieldRow& row, const ColumnMapping& mapping, const Spelling& spelling,
                        RawBoard& board, std::vector<Mark>& marks, BoardSize& size);

// Why cells that SplitBoard gave are no board.
std::string ExplainCells(const RawBoard& board, const Spelling& spelling,
                         std::optional<BoardSize> usual);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_DETECT_BOARD_ROW_H_
