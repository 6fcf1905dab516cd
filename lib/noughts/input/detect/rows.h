#pragma once

// From a row of fields to a board or a game.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/engine/moves.h"
#include "noughts/input/detect/column_mapping.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/notation/board_text.h"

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

// From a row of fields to a game.

// Gives the row's moves, or else returns what is wrong with it.
std::string DecodeMoves(const FieldRow& row, const ColumnMapping& mapping,
                        std::vector<WrittenMove>& moves);

struct IllegalMove {
  int number;  // From 1.
  std::string written;
  Foul foul;

  // "move 3, at 1: it is taken".
  std::string ToString() const;
};

// Plays them, up to the first that is illegal.
std::optional<IllegalMove> PlayMoves(std::span<const WrittenMove> moves,
                                     const ColumnMapping& mapping, Position& position);

// The game that a record names by its size and its rule.
absl::StatusOr<Game> GameOfRecord(const FieldRow& row, GameCache& games);

// Puts a record's set-up stones on the board, and gives the position from which its moves go on. If
// no game gets there, it puts the moves on the board too, and gives none.
absl::StatusOr<std::optional<Position>> SetUpRecord(const FieldRow& row,
                                                    std::vector<WrittenMove>& moves, Board& board);

}  // namespace noughts::internal
