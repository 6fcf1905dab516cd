#ifndef NOUGHTS_TABLE_POSITION_LISTS_H_
#define NOUGHTS_TABLE_POSITION_LISTS_H_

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
  // For the side to move: 0 for a draw, and for a win 1 more than the cells left empty at the end.
  std::vector<std::vector<int8_t>> scores;

  // For one of the positions.
  int ScoreOf(int ply, const SmallStones& canonical) const;
};

constexpr Outcome ValueOfScore(int ply, int score) {
  return score == 0 ? Outcome::kDraw : WinFor(MoverAt(score > 0 ? ply : ply + 1));
}

constexpr int PliesOfScore(int empty_cells, int score) {
  return score == 0 ? empty_cells : empty_cells + 1 - (score > 0 ? score : -score);
}

// Writes those of up to so many plies as a finished table.
absl::Status WriteLists(const Game& game, const PositionLists& lists, size_t plies,
                        TableFile& file);

}  // namespace noughts::internal

#endif  // NOUGHTS_TABLE_POSITION_LISTS_H_
