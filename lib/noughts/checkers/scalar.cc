#include "noughts/checkers/scalar.h"

#include <algorithm>
#include "noughts/engine/outcome.h"
#include "noughts/rules/shape.h"

namespace noughts::internal {
namespace {

// The checker is written once, for one board and for many. Only on one does it stop early.
bool MayHoldAny(Mark mark) { return mark != Mark::kEmpty; }
bool MayHoldAny(ManyMarks /*marks*/) { return true; }
bool IsFound(Mark owner) { return owner != Mark::kEmpty; }
bool IsFound(ManyMarks /*owners*/) { return false; }

// The owner of the first run of k equal marks that goes `down` and `right` at each step, where
// there is no earlier owner.
template <typename AnyGrid, typename Marks>
Marks FirstRun(const AnyGrid& grid, int down, int right, Marks owner) {
  if (IsFound(owner)) return owner;
  const auto [rows, cols, k, layers] = grid.spec;
  const int first_col = right < 0 ? k - 1 : 0;
  const int end_col = right > 0 ? cols - (k - 1) : cols;
  for (int row = 0; row + down * (k - 1) < rows; ++row) {
    for (int col = first_col; col < end_col; ++col) {
      Marks mark = grid.at(row, col);
      for (int run = 1; run < k && MayHoldAny(mark); ++run)
        mark = grid.at(row + run * down, col + run * right) == mark ? mark : Marks();
      owner = owner == Marks() ? mark : owner;
      if (IsFound(owner)) return owner;
    }
  }
  return owner;
}

template <typename AnyGrid>
auto FirstOwner(const AnyGrid& grid) {
  auto owner = FirstRun(grid, 0, 1, decltype(grid.at(0, 0))());
  owner = FirstRun(grid, 1, 0, owner);
  owner = FirstRun(grid, 1, 1, owner);
  return FirstRun(grid, 1, -1, owner);
}

// A picture's layers, rows and columns each go along some axis, one way or the other.
std::vector<std::vector<Point>> WaysRound(const std::vector<Point>& stones, bool flat) {
  std::vector<std::vector<Point>> ways;
  for (int choice = 0; choice < 6 * 6 * 6; ++choice) {
    const Point along = {choice / 36, choice / 6 % 6, choice % 6};
    const Point axis = {along[0] / 2, along[1] / 2, along[2] / 2};
    if (axis[0] == axis[1] || axis[0] == axis[2] || axis[1] == axis[2] || (flat && along[0] != 0))
      continue;
    std::vector<Point>& steps = ways.emplace_back(stones.size());
    for (size_t i = 0; i < stones.size(); ++i) {
      for (int side = 0; side < 3; ++side)
        steps[i][axis[side]] =
            (along[side] % 2 == 0 ? 1 : -1) * (stones[i][side] - stones[0][side]);
    }
  }
  return ways;
}

}  // namespace

Outcome CheckScalar(const Grid& grid) {
  const Mark owner = FirstOwner(grid);
  if (owner == Mark::kX) return Outcome::kXWins;
  if (owner == Mark::kO) return Outcome::kOWins;
  const bool full = std::ranges::find(grid.marks, Mark::kEmpty) == grid.marks.end();
  return full ? Outcome::kDraw : Outcome::kInProgress;
}

ManyMarks CheckScalarOnMany(const ManyGrids& grids) {
  return grids.OutcomesWith(FirstOwner(grids));
}

ScalarChecker::ScalarChecker(const Game& game) : game_(game), plain_(RulesOf(game).plain_lines()) {
  if (plain_) return;
  // Of each pair of opposite steps, the one after {0, 0, 0}.
  for (int code = 14; code < (game.layers() == 1 ? 18 : 27); ++code)
    steps_.push_back({code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1});
  if (game.rules().shape) shapes_ = WaysRound(*ParseShape(*game.rules().shape), game.layers() == 1);
}

Outcome ScalarChecker::Check(const Grid& grid) const {
  if (plain_) return CheckScalar(grid);
  ByPlayer<bool> has_line;
  bool full = true;
  for (int cell = 0; cell < std::ssize(grid.marks); ++cell) {
    const Mark mark = grid.marks[cell];
    full &= mark != Mark::kEmpty;
    if (mark == Mark::kEmpty || has_line[mark]) continue;
    has_line[mark] = game_.k() > 0     ? StartsRun(grid, cell)
                     : shapes_.empty() ? StartsListedSet(grid, cell)
                                       : StartsShape(grid, cell);
  }
  return OutcomeOf(has_line[Mark::kX], has_line[Mark::kO], full);
}

bool ScalarChecker::Step(Point& at, Point step) const {
  const Point sides = SpecOf(game_).sides();
  for (int axis = 0; axis < 3; ++axis) {
    at[axis] += step[axis];
    if (at[axis] >= 0 && at[axis] < sides[axis]) continue;
    if (!game_.rules().wrap) return false;
    while (at[axis] < 0) at[axis] += sides[axis];
    at[axis] %= sides[axis];
  }
  return true;
}

bool ScalarChecker::StartsRun(const Grid& grid, int cell) const {
  const Point start = grid.spec.PointAt(cell);
  const auto own = [&](Point at) {
    return grid.marks[grid.spec.IndexOfPoint(at)] == grid.marks[cell];
  };
  return std::ranges::any_of(steps_, [&](Point step) {
    int run = 1;
    Point at = start;
    while (Step(at, step) && at != start && own(at)) ++run;
    if (!game_.rules().exact || run != game_.k()) return run >= game_.k() && !game_.rules().exact;
    // A run that goes all the way round has no stone before it.
    Point before = start;
    const bool ring = game_.rules().wrap && at == start;
    return ring || !Step(before, {-step[0], -step[1], -step[2]}) || !own(before);
  });
}

bool ScalarChecker::StartsShape(const Grid& grid, int cell) const {
  std::vector<int> used;
  return std::ranges::any_of(shapes_, [&](const std::vector<Point>& steps) {
    used.clear();
    return std::ranges::all_of(steps, [&](Point step) {
      Point at = grid.spec.PointAt(cell);
      if (!Step(at, step)) return false;
      used.push_back(grid.spec.IndexOfPoint(at));
      return grid.marks[used.back()] == grid.marks[cell] &&
             std::ranges::count(used, used.back()) == 1;
    });
  });
}

bool ScalarChecker::StartsListedSet(const Grid& grid, int cell) const {
  const auto own = [&](int number) { return grid.marks[number - 1] == grid.marks[cell]; };
  const auto& lines = game_.rules().lines;
  return lines && std::ranges::any_of(*lines, [&](const std::vector<int>& set) {
           return set.front() == cell + 1 && std::ranges::all_of(set, own);
         });
}

}  // namespace noughts::internal
