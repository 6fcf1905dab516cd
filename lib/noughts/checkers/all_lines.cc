#include "noughts/checkers/all_lines.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "noughts/engine/outcome.h"
#include "noughts/rules/shape.h"

namespace noughts::internal {

namespace {

// The cell at a point, which under wrap-around may lie beyond the edges; or kNoCell.
int CellOfPoint(const Game& game, Point at) {
  const BoardSpec spec = SpecOf(game);
  for (int axis = 0; axis < 3; ++axis) {
    const int side = spec.sides()[axis];
    const int inside = (at[axis] + side * kMaxCells * 3) % side;
    if (inside != at[axis] && !game.rules().wrap) return kNoCell;
    at[axis] = inside;
  }
  return spec.IndexOfPoint(at);
}

// The cells from `first` at equal steps, to the edge or until they come round again.
std::vector<int> TrackFrom(const Game& game, int first, Point step) {
  std::vector<int> track;
  for (int cell = first; cell != kNoCell && (track.empty() || cell != first);) {
    track.push_back(cell);
    const Point at = SpecOf(game).PointAt(cell);
    cell = CellOfPoint(game, {at[0] + step[0], at[1] + step[1], at[2] + step[2]});
  }
  return track;
}

std::vector<WinningSet> StraightSets(const Game& game) {
  std::vector<Point> steps = {{0, 0, 1}, {0, 1, 0}, {0, 1, 1}, {0, 1, -1}};
  for (int i = 0; i < 9 && game.layers() > 1; ++i) steps.push_back({1, i / 3 - 1, i % 3 - 1});
  if (game.k() == 1 && !game.rules().exact) steps.resize(1);
  const auto k = static_cast<size_t>(game.k());
  std::vector<WinningSet> sets;
  for (size_t i = 0; i < steps.size(); ++i) {
    for (int first = 0; first < game.cells(); ++first) {
      const std::vector<int> ahead = TrackFrom(game, first, steps[i]);
      if (ahead.size() < k) continue;
      WinningSet& set = sets.emplace_back();
      set.cells.assign(ahead.begin(), ahead.begin() + game.k());
      set.direction = i < 4 ? static_cast<Direction>(i) : Direction::kOther;
      if (!game.rules().exact || (game.rules().wrap && ahead.size() == k)) continue;
      const std::vector<int> behind =
          TrackFrom(game, first, {-steps[i][0], -steps[i][1], -steps[i][2]});
      if (ahead.size() > k) set.flanks.push_back(ahead[k]);
      if (behind.size() > 1 && set.flanks != std::vector{behind[1]})
        set.flanks.push_back(behind[1]);
    }
  }
  return sets;
}

// A mirror and two swaps of axes, repeated, give every way to turn a shape.
std::set<std::vector<Point>> TurnedShapes(const std::vector<Point>& stones, bool flat) {
  std::set<std::vector<Point>> found = {stones};
  for (std::vector<std::vector<Point>> open = {stones}; !open.empty();) {
    const std::vector<Point> shape = std::move(open.back());
    open.pop_back();
    for (int change = 0; change < (flat ? 2 : 3); ++change) {
      std::vector<Point> turned = shape;
      for (Point& at : turned) {
        if (change == 0) at[2] = -at[2];
        if (change > 0) std::swap(at[2], at[2 - change]);
      }
      if (found.insert(turned).second) open.push_back(std::move(turned));
    }
  }
  return found;
}

std::vector<WinningSet> ShapeSets(const Game& game, const std::string& picture) {
  std::vector<WinningSet> sets;
  for (const std::vector<Point>& shape : TurnedShapes(*ParseShape(picture), game.layers() == 1)) {
    for (int first = 0; first < game.cells(); ++first) {
      std::set<int> cells;
      for (Point at : shape) {
        for (int axis = 0; axis < 3; ++axis)
          at[axis] += SpecOf(game).PointAt(first)[axis] - shape[0][axis];
        cells.insert(CellOfPoint(game, at));
      }
      if (cells.size() == shape.size() && !cells.contains(kNoCell))
        sets.emplace_back().cells.assign(cells.begin(), cells.end());
    }
  }
  std::ranges::sort(sets, {}, &WinningSet::cells);
  return sets;
}

std::vector<WinningSet> ListedSets(const std::vector<std::vector<int>>& lines) {
  std::vector<WinningSet> sets(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    for (const int number : lines[i]) sets[i].cells.push_back(number - 1);
    std::ranges::sort(sets[i].cells);
  }
  std::ranges::sort(sets, {}, &WinningSet::cells);
  return sets;
}

}  // namespace

AllLines::AllLines(const Game& game) {
  if (RulesOf(game).plain_lines()) {
    ListRuns(SpecOf(game));
    return;
  }
  const Rules& rules = game.rules();
  sets_ = rules.lines   ? ListedSets(*rules.lines)
          : rules.shape ? ShapeSets(game, *rules.shape)
                        : StraightSets(game);
  std::set<std::vector<int>> seen;
  std::erase_if(sets_, [&](const WinningSet& set) { return !seen.insert(KeyOf(set)).second; });
}

void AllLines::ListRuns(BoardSpec spec) {
  const auto add = [&](Direction direction, int stride, const auto& has_room) {
    for (int first = 0; first < spec.cells(); ++first) {
      if (has_room(spec.CellAt(first))) runs_.push_back({direction, first, stride});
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
  unsigned owners = 0;
  for (const Run& line : runs_) {
    const auto common = line.OwnerIn<unsigned>(grid);
    if (common == 0) continue;
    owners |= common;
    lines.push_back({static_cast<Mark>(common), line.direction, grid.spec.CellAt(line.first),
                     grid.spec.CellAt(line.first + (grid.spec.k - 1) * line.stride)});
  }
  for (const WinningSet& set : sets_) {
    const Mark owner = grid.marks[set.cells.front()];
    const auto own = [&](int cell) { return grid.marks[cell] == owner; };
    if (owner == Mark::kEmpty || !std::ranges::all_of(set.cells, own) ||
        std::ranges::any_of(set.flanks, own))
      continue;
    owners |= static_cast<unsigned>(owner);
    lines.push_back({owner, set.direction, grid.spec.CellAt(set.cells.front()),
                     grid.spec.CellAt(set.cells.back())});
  }
  return OutcomeOf((owners & static_cast<unsigned>(Mark::kX)) != 0,
                   (owners & static_cast<unsigned>(Mark::kO)) != 0,
                   std::ranges::find(grid.marks, Mark::kEmpty) == grid.marks.end());
}

ManyMarks AllLines::FindOnMany(const ManyGrids& grids) const {
  ManyMarks owners = {};
  for (const Run& line : runs_) owners |= line.OwnerIn<ManyMarks>(grids);
  return grids.OutcomesWith(owners);
}

}  // namespace noughts::internal
