#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"

namespace noughts::internal {

// Tests all the lines of a one-word board at once. Lines that differ only by a shift form a family,
// such as the 24 rows of Connect Four, and a few shifts of a player's stones test a whole family.
class LineShifts {
 public:
  struct Family {
    uint64_t starts;           // The lowest cell of each line.
    std::vector<int> offsets;  // Of a line's other cells.
  };

  explicit LineShifts(std::span<const Bitboard<1>> lines) {
    std::map<uint64_t, uint64_t> starts;
    for (const Bitboard<1>& line : lines)
      starts[line.words[0] >> *line.begin()] |= uint64_t{1} << *line.begin();
    for (const auto& [pattern, cells] : starts) {
      families_.push_back({cells, {}});
      for (const int offset : Bitboard<1>{{pattern - 1}})
        families_.back().offsets.push_back(offset);
    }
  }

  std::span<const Family> families() const { return families_; }

  // As BitRules::Completions, but it may give the player's own cells too.
  uint64_t Completions(uint64_t stones) const {
    uint64_t cells = 0;
    for (const Family& family : families_) {
      uint64_t all = family.starts & stones;
      uint64_t all_but_one = family.starts;
      for (const int offset : family.offsets) {
        all_but_one = (all_but_one & stones >> offset) | all;
        all &= stones >> offset;
      }
      cells |= all_but_one;
      for (const int offset : family.offsets) cells |= all_but_one << offset;
    }
    return cells;
  }

 private:
  std::vector<Family> families_;
};

}  // namespace noughts::internal
