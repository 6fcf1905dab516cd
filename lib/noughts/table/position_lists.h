#pragma once

// The values of a game as the `hash` method has them.

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/outcome.h"
#include "noughts/table/table_file.h"

namespace noughts::internal {

// By ply, for each ply that has a position in progress.
struct PositionLists {
  std::vector<std::vector<SmallStones>> positions;  // Canonical, in progress, and in rising order.
  // For the side to move.
  std::vector<std::vector<int8_t>> scores;

  // For one of the positions.
  int ScoreOf(int ply, const SmallStones& canonical) const;
};

// Writes those of up to so many plies as a finished table.
absl::Status WriteLists(const Game& game, const PositionLists& lists, size_t plies,
                        TableFile& file);

}  // namespace noughts::internal
