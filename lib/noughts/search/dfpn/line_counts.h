#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {

// A board under any rules, with the number of stones that each player lacks in each line. A move
// touches only the lines through its cell. A side is 0 for X and 1 for O.
template <int Words>
class LineCounts {
 public:
  using Bits = Bitboard<Words>;

  // The empty board.
  explicit LineCounts(const RuleSet& rules)
      : cols_(rules.spec().cols),
        gravity_(rules.rules().gravity),
        empty_(Bits::Below(rules.spec().cells())),
        through_(rules.spec().cells()),
        flanked_(rules.spec().cells()) {
    const BoardSpec spec = rules.spec();
    for (int cell = 0; cell < spec.cells(); ++cell) {
      if (spec.PointAt(cell)[1] == spec.rows - 1) bottom_.Add(cell);
    }
    const int lines = static_cast<int>(rules.sets().size());
    for (Side& side : sides_) side = {{}, std::vector<int>(lines), LineSet(lines), LineSet(lines)};
    for (const WinningSet& set : rules.sets()) {
      const int line = static_cast<int>(cells_.size());
      cells_.emplace_back();
      for (const int cell : set.cells) {
        cells_.back().Add(cell);
        through_[cell].push_back(line);
      }
      for (const int cell : set.flanks) flanked_[cell].push_back(line);
      for (Side& side : sides_) side.Change(line, static_cast<int>(set.cells.size()));
      if (rules.endings().o_line == Outcome::kInProgress) sides_[1].Change(line, kSpoilt);
    }
  }

  const Bits& stones(int side) const { return sides_[side].stones; }
  const Bits& empty() const { return empty_; }
  Bits Playable() const {
    return gravity_ ? empty_.Without((empty_ >> cols_).Without(bottom_)) : empty_;
  }
  Bits EmptyCellsOf(int line) const { return cells_[line] & empty_; }

  void Play(int side, int cell) { Change(side, cell, 1); }
  void Undo(int side, int cell) { Change(side, cell, -1); }

  // Calls visit(line, stones lacking) for each line that the side can still complete.
  template <typename Visit>
  void ForEachLive(int side, Visit visit) const {
    sides_[side].live.ForEach([&](int line) { visit(line, sides_[side].lack[line]); });
  }

  // The same for those that lack at most two.
  template <typename Visit>
  void ForEachNear(int side, Visit visit) const {
    sides_[side].near.ForEach([&](int line) { visit(line, sides_[side].lack[line]); });
  }

  bool HasLine(int side) const {
    bool found = false;
    ForEachNear(side, [&](int /*line*/, int lack) { found = found || lack == 0; });
    return found;
  }

  // The moves that would complete a line.
  Bits Completions(int side) const {
    Bits found;
    ForEachNear(side, [&](int line, int lack) {
      if (lack == 1) found = found | cells_[line];
    });
    return found & Playable();
  }

 private:
  // What a stone that spoils a line adds to its lack.
  static constexpr int kSpoilt = 2 * kMaxCells;

  class LineSet {
   public:
    explicit LineSet(int lines = 0) : words_((lines + 63) / 64) {}

    void Set(unsigned line, bool in) {
      uint64_t& word = words_[line / 64];
      word = (word & ~(uint64_t{1} << line % 64)) | uint64_t{in} << line % 64;
    }

    template <typename Visit>
    void ForEach(Visit visit) const {
      for (size_t i = 0; i < words_.size(); ++i) {
        for (uint64_t rest = words_[i]; rest != 0; rest &= rest - 1)
          visit(static_cast<int>(i * 64) + std::countr_zero(rest));
      }
    }

   private:
    std::vector<uint64_t> words_;
  };

  struct Side {
    Bits stones;
    std::vector<int> lack;
    LineSet live;
    LineSet near;

    void Change(int line, int by) {
      const int now = lack[line] += by;
      live.Set(line, now < kSpoilt);
      near.Set(line, now <= 2);
    }
  };

  void Change(int side, int cell, int sign) {
    const uint64_t bit = uint64_t{1} << cell % 64;
    sides_[side].stones.words[cell / 64] ^= bit;
    empty_.words[cell / 64] ^= bit;
    for (const int line : through_[cell]) {
      sides_[side].Change(line, -sign);
      sides_[1 - side].Change(line, sign * kSpoilt);
    }
    for (const int line : flanked_[cell]) sides_[side].Change(line, sign * kSpoilt);
  }

  int cols_;
  bool gravity_;
  Bits bottom_;
  Bits empty_;
  std::vector<Bits> cells_;
  std::vector<std::vector<int>> through_;
  std::vector<std::vector<int>> flanked_;
  std::array<Side, 2> sides_;
};

}  // namespace noughts::internal
