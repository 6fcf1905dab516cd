#pragma once

#include <vector>

#include "noughts/checkers/grid.h"

namespace noughts::internal {

// The `scalar` checker for k in a row on a rectangle: plain loops over the grid, sharing no table
// with the engine. It gives one verdict, never kBoth: the owner of the first line in the order of
// AllLines.
Outcome CheckScalar(const Grid& grid);
ManyMarks CheckScalarOnMany(const ManyGrids& grids);

// The same checker for any rules. It walks the board from each stone, as the rules describe. Where
// the lines are not plain ones, it can give kBoth.
class ScalarChecker {
 public:
  explicit ScalarChecker(const Game& game);

  Outcome Check(const Grid& grid) const;

 private:
  // Moves `at` by `step`. False if that leaves the board.
  bool Step(Point& at, Point step) const;
  bool StartsRun(const Grid& grid, int cell) const;
  bool StartsShape(const Grid& grid, int cell) const;
  bool StartsListedSet(const Grid& grid, int cell) const;

  Game game_;
  bool plain_;
  std::vector<Point> steps_;
  std::vector<std::vector<Point>> shapes_;  // From its first stone to the others, each way round.
};

}  // namespace noughts::internal
