// From a row of fields to a game.
#ifndef NOUGHTS_NOTATION_DETECT_GAME_ROW_H_
#define NOUGHTS_NOTATION_DETECT_GAME_ROW_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/engine/moves.h"
#include "noughts/notation/detect/column_mapping.h"

namespace noughts::internal {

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

#endif  // NOUGHTS_NOTATION_DETECT_GAME_ROW_H_
