#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/search/threats/patterns.h"

namespace noughts::internal {

// A quick look for a win in which every move makes a four or an open three. It passes over most
// fours that the other side could put in between, so what it finds is only likely to win.
//
// A move costs more the less it builds, and more again if it does not follow from the last one. The
// search tries every line within a budget, and raises that until its nodes run out.
class ThreatFinder {
 public:
  explicit ThreatFinder(const PatternTable& table);

  // The attacker's first move, or kNoCell.
  int Find(const SideStones& stones, int most_nodes);

  // Whether the defender, to move, seems to win by fours alone.
  bool DefenderHasFours(const SideStones& stones);

  // Keeps later searches from a move that has turned out not to win.
  void Refute(const SideStones& stones, int cell);

  uint64_t nodes() const { return nodes_; }

 private:
  // What a stone at a cell would make, summed over the directions.
  struct Worth {
    uint8_t fives = 0;
    uint8_t fours = 0;  // The cells at which it could then be completed.
    uint8_t threes = 0;
    uint8_t points = 0;
  };

  // A side's cells that win at once, and that make two fours; kNoCell where there is none.
  struct Danger {
    int five = kNoCell;
    bool two_fives = false;
    int double_four = kNoCell;
  };

  struct Entry {
    uint32_t check = 0;
    int16_t move = kNoCell;  // That wins.
    int16_t failed = 0;      // The budget within which nothing does.
  };

  Worth WorthAt(int side, int cell) const;
  Danger DangerFrom(int side) const;
  int CostOf(int cell, Worth worth, int last) const;

  // These two give the winning move, and whether the attacker wins.
  int Attack(int budget, int last);
  bool Defend(int budget, int last);
  bool Try(int cell, int budget, int last);
  bool WinsByFours(int side, int& nodes_left);

  Entry& EntryOf(uint64_t hash) { return entries_[hash % entries_.size()]; }

  PatternBoard board_;
  std::array<std::array<Worth, kPatternPairs>, 2> worths_;
  // For two cells, one more than the direction in which they are neighbours, or 0.
  std::vector<std::array<uint8_t, kMaxCells + 1>> in_line_;
  std::array<Entry, 1 << 15> entries_;
  uint64_t nodes_ = 0;
  uint64_t last_node_ = 0;
  bool cut_short_ = false;
};

}  // namespace noughts::internal
