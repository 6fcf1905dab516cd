#include "noughts/search/dfpn/pairing.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "noughts/base/simd_targets.h"
#include "noughts/rules/board_spec.h"

// There are no vectors here, but counting bits takes an instruction that is chosen at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/search/dfpn/pairing_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

// Backtracks over the line with the fewest free cells, and tries its best pairs.
class PairingSearch {
 public:
  PairingSearch(const OpenLines& open, std::vector<int16_t>& pairs) : open_(open), pairs_(pairs) {}

  bool Run() {
    Uncovered start{};
    for (int line = 0; line < open_.count; ++line) {
      const OpenLines::Line& each = open_.lines[line];
      for (int i = 0; i < each.size; ++i) through_[each.cells[i]] |= uint64_t{1} << line;
      for (int free = each.size; free <= kMost; ++free) start[free] |= uint64_t{1} << line;
    }
    pairs_.clear();
    return start[1] == 0 && Cover(start, kMostDetours);
  }

 private:
  static constexpr int kMost = OpenLines::kMostCells;
  static constexpr int kPairsTried = 2;
  static constexpr int kMostDetours = 4;
  static constexpr int kMostSteps = 400;
  static constexpr int kHalf = 1 << (kMost - 1);

  // Element n has the lines without a pair that have at most n free cells.
  using Uncovered = std::array<uint64_t, kMost + 1>;

  struct Pair {
    int worth;
    int16_t first;
    int16_t second;
  };

  // Of some lines, in units of 2^-kMost.
  static HWY_INLINE int Potential(const Uncovered& lines) {
    int sum = std::popcount(lines[kMost]);
    for (int free = 2; free < kMost; ++free)
      sum += std::popcount(lines[free]) << (kMost - 1 - free);
    return sum;
  }

  HWY_INLINE Uncovered After(Uncovered lines, int first, int second) const {
    const uint64_t covered = through_[first] & through_[second];
    const uint64_t shortened = through_[first] ^ through_[second];
    for (int free = 1; free < kMost; ++free)
      lines[free] = (lines[free] | (lines[free + 1] & shortened)) & ~covered;
    lines[kMost] &= ~covered;
    return lines;
  }

  // Lines with few free cells weigh more.
  static HWY_INLINE int Weight(const Uncovered& lines, uint64_t some) {
    return 2 * std::popcount(lines[kMost] & some) + std::popcount(lines[4] & some) +
           2 * std::popcount(lines[3] & some);
  }

  // `detours` is how often it may still take a pair that is not the best.
  bool Cover(const Uncovered& lines, int detours) {
    if (Potential(lines) < kHalf) return true;
    if (--steps_left_ < 0) return false;
    int fewest = 2;
    while (lines[fewest] == 0) ++fewest;
    const OpenLines::Line& line = open_.lines[std::countr_zero(lines[fewest])];

    std::array<int16_t, kMost> cells;
    int count = 0;
    for (int i = 0; i < line.size; ++i) {
      if (through_[line.cells[i]] != 0) cells[count++] = line.cells[i];
    }
    std::array<Pair, kMost*(kMost - 1) / 2> options;
    int options_count = 0;
    for (int i = 0; i < count; ++i) {
      for (int j = 0; j < i; ++j) {
        const uint64_t shortened = (through_[cells[i]] ^ through_[cells[j]]) & lines[kMost];
        if ((shortened & lines[2]) != 0) continue;
        const uint64_t covered = through_[cells[i]] & through_[cells[j]];
        options[options_count++] = {3 * Weight(lines, covered) - Weight(lines, shortened), cells[i],
                                    cells[j]};
      }
    }
    for (int tried = 0; tried < std::min({options_count, kPairsTried, detours + 1}); ++tried) {
      int best = tried;
      for (int i = tried + 1; i < options_count; ++i)
        best = options[i].worth > options[best].worth ? i : best;
      std::swap(options[tried], options[best]);
      const auto [worth, first, second] = options[tried];
      const Uncovered next = After(lines, first, second);
      const uint64_t through_first = std::exchange(through_[first], 0);
      const uint64_t through_second = std::exchange(through_[second], 0);
      if (Cover(next, detours - tried)) {
        pairs_.insert(pairs_.end(), {first, second});
        return true;
      }
      through_[first] = through_first;
      through_[second] = through_second;
    }
    return false;
  }

  const OpenLines& open_;
  std::vector<int16_t>& pairs_;
  std::array<uint64_t, kMaxCells>
      through_{};  // The lines through each cell; none once it is paired.
  int steps_left_ = kMostSteps;
};

bool SearchPairing(const OpenLines& open, std::vector<int16_t>& pairs) {
  return PairingSearch(open, pairs).Run();
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(SearchPairing);

bool FindPairing(const OpenLines& open, std::vector<int16_t>& pairs) {
  return HWY_DYNAMIC_DISPATCH(SearchPairing)(open, pairs);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
