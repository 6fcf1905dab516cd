#ifndef NOUGHTS_TABLE_POSITION_LISTS_H_
#define NOUGHTS_TABLE_POSITION_LISTS_H_

// The values of a game as the `hash` method has them.

#include <vector>

#include "absl/status/status.h"
#include "noughts/engine/bitboard.h"
#include "noughts/table/table_file.h"

namespace noughts::internal {

// By ply, for each ply that has a position in progress.
struct PositionLists {
  std::vector<std::vector<SmallStones>> positions;  // Canonical, in progress, and in rising order.
  std::vector<std::vector<Outcome>> values;

  // For one of the positions.
  Outcome ValueOf(int ply, const SmallStones& canonical) const;
};

// Writes those of up to so many plies as a finished table.
absl::Status WriteLists(const Game& game, const PositionLists& lists, size_t plies,
                        TableFile& file);

}  // namespace noughts::internal

#endif  // NOUGHTS_TABLE_POSITION_LISTS_H_
