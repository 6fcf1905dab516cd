#ifndef NOUGHTS_CHECKERS_GRID_H_
#define NOUGHTS_CHECKERS_GRID_H_

#include <span>

#include "noughts/engine/board.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {

// A view of a board's marks, row by row, for the checkers that use no bitboards.
struct Grid {
  BoardSpec spec;
  std::span<const Mark> marks;

  Mark at(int row, int col) const { return marks[row * spec.cols + col]; }
};

inline Grid GridOf(const Board& board) { return {SpecOf(board.game()), board.marks()}; }

}  // namespace noughts::internal

#endif  // NOUGHTS_CHECKERS_GRID_H_
