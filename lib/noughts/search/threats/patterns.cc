#include "noughts/search/threats/patterns.h"

#include <algorithm>
#include <bit>

#include "noughts/base/random.h"

namespace noughts::internal {
namespace {

// Works out one side's pattern from its stones among a cell's neighbours, and what blocks it there.
class PatternNamer {
 public:
  explicit PatternNamer(int k) : k_(k), neighbours_(2 * (k - 1)), known_(1 << (2 * neighbours_)) {}

  LinePattern Of(unsigned own, unsigned blocked) {
    uint8_t& known = known_[own | blocked << neighbours_];
    if (known == 0) known = 1 + Name(own, blocked);
    return static_cast<LinePattern>(known - 1);
  }

 private:
  LinePattern Name(unsigned own, unsigned blocked) {
    int lack = k_;
    int lines = 0;  // Of those that lack least.
    unsigned lacking = 0;
    for (int first = 0; first < k_; ++first) {
      const unsigned line = ((1U << (k_ - 1)) - 1) << first;
      const int empty = std::popcount(line & ~own);
      if ((line & blocked) != 0 || empty > lack) continue;
      if (empty < lack) lines = 0, lacking = 0;
      lack = empty;
      ++lines;
      lacking |= line & ~own;
    }
    if (lines == 0) return kDead;
    if (lack == 0) return kFive;
    if (lack == 1) return std::popcount(lacking) > 1 ? kOpenFour : kFour;
    if (lack > 3) return lines == 1 ? kClosedOne : lines < 4 ? kOpenOne : kWideOpenOne;
    int ways = 0;
    for (unsigned rest = lacking; rest != 0; rest &= rest - 1) {
      const LinePattern next = Of(own | (rest & -rest), blocked);
      ways += next == kOpenFour || next == kOpenThree || next == kWideOpenThree ? 1 : 0;
    }
    if (lack == 2 && ways > 0) return ways > 1 ? kWideOpenThree : kOpenThree;
    if (lack == 2) return lines > 1 ? kWideClosedThree : kClosedThree;
    if (ways > 0) return ways > 3 ? kWidestOpenTwo : ways > 2 ? kWideOpenTwo : kOpenTwo;
    return lines > 1 ? kWideClosedTwo : kClosedTwo;
  }

  int k_;
  int neighbours_;
  std::vector<uint8_t> known_;
};

}  // namespace

bool PatternTable::Suits(const RuleSet& rules) {
  const BoardSpec spec = rules.spec();
  return rules.Has(kStonesNeverHurt) && spec.layers == 1 && spec.k >= 4 && spec.k <= kMostK;
}

PatternTable::PatternTable(const RuleSet& rules)
    : cells_(rules.spec().cells()),
      neighbours_(2 * (rules.spec().k - 1)),
      pairs_(1 << (2 * neighbours_)) {
  const BoardSpec spec = rules.spec();
  PatternNamer namer(spec.k);
  for (unsigned key = 0; key < pairs_.size(); ++key) {
    const unsigned attacker = key & ((1U << neighbours_) - 1);
    const unsigned defender = key >> neighbours_;
    pairs_[key] = namer.Of(attacker & ~defender, defender);
    if (rules.Has(kSameGoal)) pairs_[key] |= namer.Of(defender & ~attacker, attacker) << 4;
  }

  constexpr std::array<Cell, kDirections> kSteps = {{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  const auto along = [&](int at, int side) {
    return rules.rules().wrap ? (at % side + side) % side : at < side ? at : -1;
  };
  for (int cell = 0; cell < cells_; ++cell) {
    for (const Cell step : kSteps) {
      std::array<int16_t, kMostNeighbours>& around = around_.emplace_back();
      for (int n = 0; n < neighbours_; ++n) {
        const int steps = n - (spec.k - 1) + (n < spec.k - 1 ? 0 : 1);
        const Cell next = {along(spec.CellAt(cell).row + steps * step.row, spec.rows),
                           along(spec.CellAt(cell).col + steps * step.col, spec.cols)};
        const bool off = next.row < 0 || next.col < 0 || spec.IndexOf(next) == cell;
        around[n] = off ? kMaxCells : spec.IndexOf(next);
      }
    }
  }
}

uint32_t PatternTable::EmptyKey(int cell, int direction) const {
  uint32_t key = 0;
  for (int n = 0; n < neighbours_; ++n) {
    if (Neighbours(cell, direction)[n] == kMaxCells) key |= (1U | 1U << neighbours_) << n;
  }
  return key;
}

PatternBoard::PatternBoard(const PatternTable& table)
    : table_(table), empty_(AnyBits::Below(table.cells())) {
  Random random(1);
  for (int cell = 0; cell < table.cells(); ++cell) {
    hashes_[cell] = {random.Next(), random.Next()};
    for (int direction = 0; direction < kDirections; ++direction)
      keys_[cell][direction] = table.EmptyKey(cell, direction);
  }
}

void PatternBoard::Set(const SideStones& stones) {
  if (stones == stones_) return;
  for (const int side : {kAttacker, kDefender}) {
    for (const int cell : stones_[side].Without(stones[side])) Toggle(side, cell);
  }
  for (const int side : {kAttacker, kDefender}) {
    for (const int cell : stones[side].Without(stones_[side])) Toggle(side, cell);
  }
  // Every threat has a stone of its side in line with it.
  marks_ = {};
  for (const int side : {kAttacker, kDefender}) {
    for (const int cell : stones[side]) {
      for (int direction = 0; direction < kDirections; ++direction) {
        if (PatternOf(PairAt(cell, direction), side) < kOpenTwo) continue;
        for (const int next : table_.Neighbours(cell, direction)) Mark(side, next, direction);
      }
    }
  }
}

}  // namespace noughts::internal
