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

  // A place has its row counted from 1 at the bottom, and its column from 0.
  bool is_place = false;
  std::string text = {};  // Where the numbers do not give it.

  // From "h8".
  static std::optional<WrittenMove> OfPlace(absl::string_view text);

  // `base` is the first number, and `pair_base` the first row and column.
  Cell ToCell(const Position& position, int base, int pair_base) const;
  // Plays it, as TryMove does.
  std::optional<Foul> TryOn(Position& position, const ColumnMapping& mapping) const {
    return TryMove(position, ToCell(position, mapping.base, mapping.pair_base));
  }
  std::string ToString() const;
};

// The size that the row of a record gives, if that is a size.
std::optional<BoardSize> SizeOfRecord(const FieldRow& row);

// Gives the row's moves, or else returns what is wrong with it.
std::string DecodeMoves(const FieldRow& row, const ColumnMapping& mapping,
                        std::vector<WrittenMove>& moves);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_DETECT_GAME_ROW_H_
