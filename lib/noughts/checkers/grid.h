#ifndef NOUGHTS_CHECKERS_GRID_H_
#define NOUGHTS_CHECKERS_GRID_H_

#include <span>

#include "noughts/engine/board.h"
#include "noughts/engine/shape.h"

namespace noughts::internal {

// A view of a board's marks, row by row, for the checkers that use no bitboards.
struct Grid {
  Shape shape;
  std::span<const Mark> marks;

  Mark at(int row, int col) const { return marks[row * shape.cols + col]; }
};

inline Grid GridOf(const Board& board) { return {ShapeOf(board.game()), board.marks()}; }

}  // namespace noughts::internal

#endif  // NOUGHTS_CHECKERS_GRID_H_
