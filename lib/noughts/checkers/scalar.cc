#include "noughts/checkers/scalar.h"

#include <algorithm>

namespace noughts::internal {
namespace {

// The owner of the first run of k equal marks that goes `down` and `right` at each step.
Mark FirstRun(const Grid& grid, int down, int right) {
  const auto [rows, cols, k] = grid.spec;
  const int first_col = right < 0 ? k - 1 : 0;
  const int end_col = right > 0 ? cols - (k - 1) : cols;
  for (int row = 0; row + down * (k - 1) < rows; ++row) {
    for (int col = first_col; col < end_col; ++col) {
      const Mark mark = grid.at(row, col);
      if (mark == Mark::kEmpty) continue;
      int run = 1;
      while (run < k && grid.at(row + run * down, col + run * right) == mark) ++run;
      if (run == k) return mark;
    }
  }
  return Mark::kEmpty;
}

}  // namespace

Outcome CheckScalar(const Grid& grid) {
  Mark owner = FirstRun(grid, 0, 1);
  if (owner == Mark::kEmpty) owner = FirstRun(grid, 1, 0);
  if (owner == Mark::kEmpty) owner = FirstRun(grid, 1, 1);
  if (owner == Mark::kEmpty) owner = FirstRun(grid, 1, -1);
  if (owner == Mark::kX) return Outcome::kXWins;
  if (owner == Mark::kO) return Outcome::kOWins;
  const bool full = std::ranges::find(grid.marks, Mark::kEmpty) == grid.marks.end();
  return full ? Outcome::kDraw : Outcome::kInProgress;
}

}  // namespace noughts::internal
