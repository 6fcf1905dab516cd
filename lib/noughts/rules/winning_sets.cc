#include "noughts/rules/winning_sets.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/rules/shape.h"

namespace noughts::internal {
namespace {

// The engine lists each set under each of its cells, and this keeps those lists to 15 MB.
constexpr size_t kMaxCellsInSets = size_t{1} << 18;

// The first four lie within a layer, in the order of Direction.
constexpr std::array<Point, 13> kLineSteps = {{{0, 0, 1},
                                               {0, 1, 0},
                                               {0, 1, 1},
                                               {0, 1, -1},
                                               {1, -1, -1},
                                               {1, -1, 0},
                                               {1, -1, 1},
                                               {1, 0, -1},
                                               {1, 0, 0},
                                               {1, 0, 1},
                                               {1, 1, -1},
                                               {1, 1, 0},
                                               {1, 1, 1}}};

class SetFinder {
 public:
  SetFinder(const Rules& rules, BoardSpec spec) : rules_(rules), spec_(spec) {}

  void AddStraightLines() {
    // With k=1 all directions give the same lines, unless their flanks tell them apart.
    const size_t directions = spec_.k == 1 && !rules_.exact ? 1 : spec_.layers == 1 ? 4 : 13;
    for (size_t direction = 0; direction < directions; ++direction) {
      const Point step = kLineSteps[direction];
      const auto times = [&](int n) { return Point{n * step[0], n * step[1], n * step[2]}; };
      std::vector<Point> offsets(spec_.k);
      for (int i = 0; i < spec_.k; ++i) offsets[i] = times(i);
      std::vector<Point> ends;
      if (rules_.exact) ends = {times(-1), times(spec_.k)};
      AddEverywhere(offsets, ends, std::min(static_cast<Direction>(direction), Direction::kOther));
    }
  }

  void AddShape(const std::vector<Point>& stones) {
    for (const Rotation& turn : TurnsOf(spec_)) {
      std::vector<Point> offsets;
      offsets.reserve(stones.size());
      for (const Point at : stones) {
        offsets.push_back(turn({at[0] - stones[0][0], at[1] - stones[0][1], at[2] - stones[0][2]}));
      }
      AddEverywhere(offsets, {}, Direction::kOther);
    }
  }

  void Add(WinningSet set) {
    if (set.direction == Direction::kOther && spec_.k == 0) std::ranges::sort(set.cells);
    const bool may_repeat = rules_.wrap || spec_.k <= 1;
    if (cells_ > kMaxCellsInSets || (may_repeat && !seen_.insert(KeyOf(set)).second)) return;
    cells_ += set.cells.size();
    sets_.push_back(std::move(set));
  }

  absl::StatusOr<std::vector<WinningSet>> Finish() {
    if (cells_ <= kMaxCellsInSets) return std::move(sets_);
    return absl::InvalidArgumentError(
        absl::StrCat("the winning sets are too many: together they may have ",
                     Counted(kMaxCellsInSets, "cell")));
  }

 private:
  int CellAt(Point from, Point offset) const {
    for (int axis = 0; axis < 3; ++axis) {
      const int side = spec_.sides()[axis];
      from[axis] += offset[axis];
      if (rules_.wrap) from[axis] = (from[axis] % side + side) % side;
      if (from[axis] < 0 || from[axis] >= side) return kNoCell;
    }
    return spec_.IndexOfPoint(from);
  }

  void AddEverywhere(const std::vector<Point>& offsets, const std::vector<Point>& ends,
                     Direction direction) {
    for (int first = 0; first < spec_.cells(); ++first) {
      WinningSet set = {.cells = {}, .flanks = {}, .direction = direction};
      set.cells.reserve(offsets.size());
      const auto add = [&](Point offset, std::vector<int>& to) {
        const int cell = CellAt(spec_.PointAt(first), offset);
        const bool fresh = cell != kNoCell && std::ranges::count(set.cells, cell) == 0 &&
                           std::ranges::count(set.flanks, cell) == 0;
        if (fresh) to.push_back(cell);
        return fresh;
      };
      if (!std::ranges::all_of(offsets, [&](Point at) { return add(at, set.cells); })) continue;
      for (const Point end : ends) add(end, set.flanks);
      Add(std::move(set));
    }
  }

  const Rules& rules_;
  BoardSpec spec_;
  std::vector<WinningSet> sets_;
  std::set<std::vector<int>> seen_;
  size_t cells_ = 0;
};

absl::Status AddListedSets(const std::vector<std::vector<int>>& lines, int cells,
                           SetFinder& finder) {
  if (lines.empty()) return absl::InvalidArgumentError("the list of winning sets is empty");
  if (lines.size() > kMaxListedSets) {
    return absl::InvalidArgumentError(absl::StrCat("there are ", Grouped(lines.size()),
                                                   " winning sets, and the limit is ",
                                                   Grouped(kMaxListedSets)));
  }
  for (size_t i = 0; i < lines.size(); ++i) {
    if (const absl::Status sound = CheckListedSet(lines[i], cells); !sound.ok())
      return absl::InvalidArgumentError(absl::StrCat("winning set ", i + 1, ": ", sound.message()));
    WinningSet set;
    for (const int number : lines[i]) set.cells.push_back(number - 1);
    finder.Add(std::move(set));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<WinningSet>> FindWinningSets(const Rules& rules, BoardSpec spec) {
  SetFinder finder(rules, spec);
  if (rules.lines) {
    NOUGHTS_RETURN_IF_ERROR(AddListedSets(*rules.lines, spec.cells(), finder));
  } else if (rules.shape) {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Point> stones, ParseShape(*rules.shape));
    if (spec.layers > 1 || stones.front()[0] == stones.back()[0]) finder.AddShape(stones);
  } else {
    finder.AddStraightLines();
  }
  return finder.Finish();
}

absl::Status CheckListedSet(std::span<const int> numbers, int cells) {
  if (numbers.empty()) return absl::InvalidArgumentError("it has no cell");
  std::vector<bool> seen(cells + 1);
  for (const int number : numbers) {
    if (number < 1) {
      return absl::InvalidArgumentError(
          absl::StrCat("cell ", number, " is out of range: cells count from 1"));
    }
    if (number > cells) {
      return absl::InvalidArgumentError(
          absl::StrCat("cell ", number, " is out of range: the cells are 1 to ", cells));
    }
    if (seen[number])
      return absl::InvalidArgumentError(absl::StrCat("cell ", number, " is repeated"));
    seen[number] = true;
  }
  return absl::OkStatus();
}

std::vector<int> KeyOf(const WinningSet& set) {
  std::vector<int> key = set.cells;
  std::ranges::sort(key);
  key.push_back(kNoCell);
  key.insert(key.end(), set.flanks.begin(), set.flanks.end());
  std::ranges::sort(std::span(key).last(set.flanks.size()));
  return key;
}

}  // namespace noughts::internal
