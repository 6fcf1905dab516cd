#pragma once

// A board's size. Cells are numbered from 0, row by row and then layer by layer:   0 1 2    9 10 11
//                                                                                  3 4 5   12 13 14
//                                                                                  6 7 8   15 16 17

#include <array>

#include "noughts/rules/rules.h"

namespace noughts::internal {

inline constexpr int kMaxSide = 20;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;
inline constexpr int kNoCell = -1;

// A layer, a row within it, and a column; or a step in each of them.
using Point = std::array<int, 3>;

struct BoardSpec {
  int rows;  // Of one layer.
  int cols;
  int k;  // 0 where a shape or a list says what wins.
  int layers = 1;

  constexpr int all_rows() const { return layers * rows; }
  constexpr int cells() const { return all_rows() * cols; }
  constexpr Point sides() const { return {layers, rows, cols}; }

  constexpr int IndexOf(Cell cell) const { return cell.row * cols + cell.col; }
  constexpr Cell CellAt(int index) const { return {index / cols, index % cols}; }
  constexpr int IndexOfPoint(Point at) const { return (at[0] * rows + at[1]) * cols + at[2]; }
  constexpr Point PointAt(int index) const {
    return {index / cols / rows, index / cols % rows, index % cols};
  }

  friend bool operator==(BoardSpec, BoardSpec) = default;
};

}  // namespace noughts::internal
