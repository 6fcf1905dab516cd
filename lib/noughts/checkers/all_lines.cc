#include "noughts/checkers/all_lines.h"

#include <algorithm>

#include "noughts/engine/outcome.h"

namespace noughts::internal {

AllLines::AllLines(BoardSpec spec) {
  const auto add = [&](Direction direction, int stride, const auto& has_room) {
    for (int first = 0; first < spec.cells(); ++first) {
      if (has_room(spec.CellAt(first))) candidates_.push_back({direction, first, stride});
    }
  };
  const auto right = [&](Cell cell) { return cell.col + spec.k <= spec.cols; };
  const auto left = [&](Cell cell) { return cell.col + 1 >= spec.k; };
  const auto down = [&](Cell cell) { return cell.row + spec.k <= spec.rows; };
  add(Direction::kRow, 1, right);
  if (spec.k == 1) return;
  add(Direction::kColumn, spec.cols, down);
  add(Direction::kDiagonal, spec.cols + 1, [&](Cell cell) { return down(cell) && right(cell); });
  add(Direction::kAntiDiagonal, spec.cols - 1, [&](Cell cell) { return down(cell) && left(cell); });
}

Outcome AllLines::Find(const Grid& grid, std::vector<Line>& lines) const {
  lines.clear();
  // kX and kO are single bits, so a line's marks have a bit in common only if one player has it.
  unsigned owners = 0;
  for (const Candidate& line : candidates_) {
    auto common = static_cast<unsigned>(grid.marks[line.first]);
    int last = line.first;
    for (int i = 1; i < grid.spec.k; ++i) {
      last += line.stride;
      common &= static_cast<unsigned>(grid.marks[last]);
    }
    if (common == 0) continue;
    owners |= common;
    lines.push_back({static_cast<Mark>(common), line.direction, grid.spec.CellAt(line.first),
                     grid.spec.CellAt(last)});
  }
  return OutcomeOf((owners & static_cast<unsigned>(Mark::kX)) != 0,
                   (owners & static_cast<unsigned>(Mark::kO)) != 0,
                   std::ranges::find(grid.marks, Mark::kEmpty) == grid.marks.end());
}

}  // namespace noughts::internal
