// A game's geometry. Cells are numbered from 0, row by row:   0 1 2
//                                                             3 4 5
//                                                             6 7 8
#ifndef NOUGHTS_ENGINE_BOARD_SPEC_H_
#define NOUGHTS_ENGINE_BOARD_SPEC_H_

#include "noughts/engine/game.h"

namespace noughts::internal {

inline constexpr int kMaxCells = Game::kMaxSide * Game::kMaxSide;
inline constexpr int kNoCell = -1;

struct BoardSpec {
  int rows;
  int cols;
  int k;

  constexpr int cells() const { return rows * cols; }
  constexpr int IndexOf(Cell cell) const { return cell.row * cols + cell.col; }
  constexpr Cell CellAt(int index) const { return {index / cols, index % cols}; }

  friend bool operator==(BoardSpec, BoardSpec) = default;
};

inline BoardSpec SpecOf(const Game& game) { return {game.rows(), game.cols(), game.k()}; }

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_BOARD_SPEC_H_
