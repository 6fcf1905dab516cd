#include "noughts/checkers/all_lines.h"

#include <algorithm>

#include "noughts/engine/outcome.h"

namespace noughts::internal {

AllLines::AllLines(Shape shape) {
  const auto add = [&](Direction direction, int stride, const auto& has_room) {
    for (int first = 0; first < shape.cells(); ++first) {
      if (has_room(shape.CellAt(first))) candidates_.push_back({direction, first, stride});
    }
  };
  const auto right = [&](Cell cell) { return cell.col + shape.k <= shape.cols; };
  const auto left = [&](Cell cell) { return cell.col + 1 >= shape.k; };
  const auto down = [&](Cell cell) { return cell.row + shape.k <= shape.rows; };
  add(Direction::kRow, 1, right);
  if (shape.k == 1) return;
  add(Direction::kColumn, shape.cols, down);
  add(Direction::kDiagonal, shape.cols + 1, [&](Cell cell) { return down(cell) && right(cell); });
  add(Direction::kAntiDiagonal, shape.cols - 1,
      [&](Cell cell) { return down(cell) && left(cell); });
}

Outcome AllLines::Find(const Grid& grid, std::vector<Line>& lines) const {
  lines.clear();
  // kX and kO are single bits, so a line's marks have a bit in common only if one player has it.
  unsigned owners = 0;
  for (const Candidate& line : candidates_) {
    auto common = static_cast<unsigned>(grid.marks[line.first]);
    int last = line.first;
    for (int i = 1; i < grid.shape.k; ++i) {
      last += line.stride;
      common &= static_cast<unsigned>(grid.marks[last]);
    }
    if (common == 0) continue;
    owners |= common;
    lines.push_back({static_cast<Mark>(common), line.direction, grid.shape.CellAt(line.first),
                     grid.shape.CellAt(last)});
  }
  return OutcomeOf((owners & static_cast<unsigned>(Mark::kX)) != 0,
                   (owners & static_cast<unsigned>(Mark::kO)) != 0,
                   std::ranges::find(grid.marks, Mark::kEmpty) == grid.marks.end());
}

}  // namespace noughts::internal
