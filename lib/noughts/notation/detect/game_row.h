// From a row of fields to a game's moves.
#ifndef NOUGHTS_NOTATION_DETECT_GAME_ROW_H_
#define NOUGHTS_NOTATION_DETECT_GAME_ROW_H_

#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/detect/column_mapping.h"
#include "noughts/notation/formats/file_format.h"

namespace noughts::internal {

// A move as it was written. It need not be on the board.
struct WrittenMove {
  int number = 0;  // The cell, or under gravity the column; or the row of a pair.
  std::optional<int> col = std::nullopt;

  // `base` is the first number, and `pair_base` the first row and column.
  Cell ToCell(const Position& position, int base, int pair_base) const;
  // Plays it, as TryMove does.
  std::optional<Foul> TryOn(Position& position, const ColumnMapping& mapping) const {
    return TryMove(position, ToCell(position, mapping.base, mapping.pair_base));
  }
  std::string ToString() const;
};

// Gives the row's moves, or else returns what is wrong with it.
std::string DecodeMoves(const FieldRow& row, const ColumnMapping& mapping,
                        std::vector<WrittenMove>& moves);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_DETECT_GAME_ROW_H_
