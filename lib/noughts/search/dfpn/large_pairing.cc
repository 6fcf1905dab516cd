#include "noughts/search/dfpn/large_pairing.h"

#include <algorithm>
#include <array>
#include <bit>

#include "noughts/base/random.h"

namespace noughts::internal {
namespace {

// A local search: it gives some line without a pair the one that does most good, and breaks the
// pairs that those two cells were in.
class PairMover {
 public:
  explicit PairMover(std::span<const AnyBits> lines) : lines_(lines), held_(lines.size()) {
    partners_.fill(kNoCell);
    for (int line = 0; line < std::ssize(lines); ++line) {
      for (const int cell : lines[line]) through_[cell].push_back(line);
    }
  }

  bool Run(std::vector<int16_t>& pairs) {
    constexpr size_t kMovesForEachLine = 20;
    std::vector<int> open;
    for (size_t move = 1; move <= kMovesForEachLine * lines_.size(); ++move) {
      open.clear();
      for (int line = 0; line < std::ssize(lines_); ++line) {
        if (held_[line] == 0) open.push_back(line);
      }
      if (open.empty()) break;
      Pair(open[random_.Below(open.size())], move);
    }
    if (!open.empty()) return false;
    for (int cell = 0; cell < kMaxCells; ++cell) {
      if (partners_[cell] > cell)
        pairs.insert(pairs.end(), {static_cast<int16_t>(cell), partners_[cell]});
    }
    return true;
  }

 private:
  // Of the lines through both cells, those that hold that many pairs.
  int LinesWith(int first, int second, int pairs) const {
    if (second == kNoCell) return 0;
    return static_cast<int>(std::ranges::count_if(through_[first], [&](int line) {
      return held_[line] == pairs && lines_[line].Has(second);
    }));
  }

  void Pair(int line, size_t move) {
    // A cell that has just been paired is left alone, or the search would go round in circles.
    constexpr size_t kRest = 6;
    int best = INT32_MIN;
    std::array<int, 2> chosen{};
    for (const int first : lines_[line]) {
      const int first_loss = LinesWith(first, partners_[first], 1);
      for (const int second : lines_[line] & AnyBits::Below(first)) {
        const bool resting = move < std::max(free_from_[first], free_from_[second]);
        const int gain = LinesWith(first, second, 0) - first_loss -
                         LinesWith(second, partners_[second], 1) - (resting ? kMaxCells : 0);
        const int score = 16 * gain + random_.Below(24);
        if (score <= best) continue;
        best = score;
        chosen = {first, second};
      }
    }
    for (const int cell : chosen) {
      if (partners_[cell] != kNoCell) Link(cell, partners_[cell], -1);
      free_from_[cell] = move + kRest;
    }
    Link(chosen[0], chosen[1], 1);
  }

  void Link(int first, int second, int sign) {
    for (const int line : through_[first]) held_[line] += lines_[line].Has(second) ? sign : 0;
    partners_[first] = static_cast<int16_t>(sign > 0 ? second : kNoCell);
    partners_[second] = static_cast<int16_t>(sign > 0 ? first : kNoCell);
  }

  std::span<const AnyBits> lines_;
  std::vector<int> held_;  // The pairs in each line.
  std::array<std::vector<int>, kMaxCells> through_;
  std::array<int16_t, kMaxCells> partners_{};
  std::array<size_t, kMaxCells> free_from_{};
  Random random_{1};
};

// A pairing of neighbours that repeats after 8 rows and after 8 columns, with one pair on each of
// the 32 lines of that torus. Every run of 9 cells then holds a pair, as in Hales and Jewett's.
class RepeatingPairing {
 public:
  static constexpr int kPeriod = 8;

  RepeatingPairing() { Complete(0); }

  // It gives only the pairs that lie in some line, and false unless each line holds one.
  bool Lay(BoardSpec spec, std::span<const AnyBits> lines, std::vector<int16_t>& pairs) const {
    std::vector<bool> held(lines.size());
    std::vector<int16_t> laid;
    for (int cell = 0; cell < spec.rows * spec.cols; ++cell) {
      const int row = cell / spec.cols;
      const int col = cell % spec.cols;
      const int direction = starts_[OnTorus(row, col)] - 1;
      if (direction < 0) continue;
      const auto [down, right] = kDirections[direction];
      if (row + down >= spec.rows || col + right < 0 || col + right >= spec.cols) continue;
      const int partner = cell + down * spec.cols + right;
      bool used = false;
      for (size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].Has(cell) && lines[i].Has(partner)) held[i] = used = true;
      }
      if (used)
        laid.insert(laid.end(), {static_cast<int16_t>(cell), static_cast<int16_t>(partner)});
    }
    if (std::ranges::count(held, false) > 0) return false;
    pairs = laid;
    return true;
  }

 private:
  static constexpr std::array<std::array<int, 2>, 4> kDirections = {
      {{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

  static int OnTorus(int row, int col) {
    return (row & (kPeriod - 1)) * kPeriod + (col & (kPeriod - 1));
  }

  // Every cell has to be paired, so it tries each pair for the first that is not.
  bool Complete(uint64_t paired) {
    if (paired == UINT64_MAX) return true;
    const int row = std::countr_one(paired) / kPeriod;
    const int col = std::countr_one(paired) % kPeriod;
    for (int direction = 0; direction < std::ssize(kDirections); ++direction) {
      const auto [down, right] = kDirections[direction];
      bool& taken = lines_taken_[direction][OnTorus(0, right * row - down * col)];
      for (const int back : {0, 1}) {
        const int first = OnTorus(row - back * down, col - back * right);
        const int second = OnTorus(row + (1 - back) * down, col + (1 - back) * right);
        const uint64_t pair = uint64_t{1} << first | uint64_t{1} << second;
        if (taken || (paired & pair) != 0) continue;
        taken = true;
        starts_[first] = direction + 1;
        if (Complete(paired | pair)) return true;
        taken = false;
        starts_[first] = 0;
      }
    }
    return false;
  }

  std::array<int, size_t{kPeriod} * kPeriod>
      starts_{};  // 1 more than the direction of its pair, or 0.
  std::array<std::array<bool, kPeriod>, kDirections.size()> lines_taken_{};
};

}  // namespace

bool FindLargePairing(const RuleSet& rules, std::span<const AnyBits> lines,
                      std::vector<int16_t>& pairs) {
  if (rules.on_rectangle() && rules.spec().k > RepeatingPairing::kPeriod) {
    static const RepeatingPairing repeating;
    if (repeating.Lay(rules.spec(), lines, pairs)) return true;
  }
  // Two neighbours are in at most n - 1 runs of n. It is not worth a try unless there are well more
  // cells than that would take.
  double needed = 0;
  AnyBits cells;
  for (const AnyBits& line : lines) {
    if (line.count() < 2) return false;
    needed += 2.0 / (line.count() - 1);
    cells = cells | line;
  }
  constexpr double kMostShare = 0.6;
  return needed <= kMostShare * cells.count() && PairMover(lines).Run(pairs);
}

}  // namespace noughts::internal
