#pragma once

// What a stone would make at each cell, in each direction, kept up move by move. In this folder,
// side 0 is the attacker and side 1 is the defender, whatever their colours.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {

inline constexpr int kAttacker = 0;
inline constexpr int kDefender = 1;

using SideStones = std::array<AnyBits, 2>;

inline SideStones WithStone(SideStones stones, int side, int cell) {
  stones[side].Add(cell);
  return stones;
}

// The names are those of five in a row: for any k, a "four" lacks one stone and a "three" two. An
// open four can be completed at two cells, an open three can become an open four, and so on. A wide
// pattern has more ways to grow.
enum LinePattern : uint8_t {
  kDead,
  kClosedOne,
  kOpenOne,
  kWideOpenOne,
  kClosedTwo,
  kWideClosedTwo,
  kOpenTwo,
  kWideOpenTwo,
  kWidestOpenTwo,
  kClosedThree,
  kWideClosedThree,
  kOpenThree,
  kWideOpenThree,
  kFour,
  kOpenFour,
  kFive,
};

inline constexpr int kDirections = 4;

// Both sides' patterns in one direction, the attacker's in the low four bits.
using PatternPair = uint8_t;
inline constexpr int kPatternPairs = 256;

constexpr LinePattern PatternOf(PatternPair pair, int side) {
  return static_cast<LinePattern>(pair >> (4 * side) & 15);
}

// What is fixed for a game. A key has a bit for each side at each of a cell's neighbours in one
// direction. A neighbour that is off the board has both.
class PatternTable {
 public:
  static constexpr int kMostK = 6;
  static constexpr int kMostNeighbours = 2 * (kMostK - 1);

  // It takes runs of 4 to 6 on a flat board or a torus, where a stone never hurts its owner.
  static bool Suits(const RuleSet& rules);

  explicit PatternTable(const RuleSet& rules);

  int cells() const { return cells_; }
  int neighbours() const { return neighbours_; }
  PatternPair PairOf(uint32_t key) const { return pairs_[key]; }

  // In order along the line. One that is off the board is the spare cell, kMaxCells.
  std::span<const int16_t> Neighbours(int cell, int direction) const {
    return {around_[cell * kDirections + direction].data(), static_cast<size_t>(neighbours_)};
  }

  // What a stone adds to the key of its nth neighbour.
  uint32_t BitFor(int side, int n) const { return 1U << ((side + 1) * neighbours_ - 1 - n); }

  uint32_t EmptyKey(int cell, int direction) const;

 private:
  int cells_;
  int neighbours_;
  std::vector<PatternPair> pairs_;
  std::vector<std::array<int16_t, kMostNeighbours>> around_;
};

class PatternBoard {
 public:
  // Cells at which a side may have a pattern. They include all that do, and some that are stale.
  struct Marks {
    AnyBits threats;  // An open three or better.
    AnyBits fours;    // A four or better.
  };

  explicit PatternBoard(const PatternTable& table);

  void Set(const SideStones& stones);

  // It gives what Undo needs.
  Marks Play(int side, int cell) {
    const Marks before = marks_[side];
    Toggle(side, cell);
    for (int direction = 0; direction < kDirections; ++direction) {
      if (PatternOf(PairAt(cell, direction), side) < kOpenTwo) continue;
      for (const int next : table_.Neighbours(cell, direction)) Mark(side, next, direction);
    }
    return before;
  }

  void Undo(int side, int cell, const Marks& before) {
    Toggle(side, cell);
    marks_[side] = before;
  }

  const PatternTable& table() const { return table_; }
  const AnyBits& empty() const { return empty_; }
  uint64_t hash() const { return hash_; }
  AnyBits Threats(int side) const { return marks_[side].threats & empty_; }
  AnyBits Fours(int side) const { return marks_[side].fours & empty_; }

  uint32_t KeyAt(int cell, int direction) const { return keys_[cell][direction]; }
  PatternPair PairAt(int cell, int direction) const {
    return table_.PairOf(KeyAt(cell, direction));
  }
  LinePattern BestAt(int side, int cell) const {
    LinePattern best = kDead;
    for (int direction = 0; direction < kDirections; ++direction)
      best = std::max(best, PatternOf(PairAt(cell, direction), side));
    return best;
  }

 private:
  void Toggle(int side, int cell) {
    const uint64_t bit = uint64_t{1} << cell % 64;
    stones_[side].words[cell / 64] ^= bit;
    empty_.words[cell / 64] ^= bit;
    hash_ ^= hashes_[cell][side];
    for (int direction = 0; direction < kDirections; ++direction) {
      uint32_t seen_as = table_.BitFor(side, 0);
      for (const int next : table_.Neighbours(cell, direction)) {
        keys_[next][direction] ^= seen_as;
        seen_as >>= 1;
      }
    }
  }

  void Mark(int side, int cell, int direction) {
    const LinePattern pattern = PatternOf(PairAt(cell, direction), side);
    marks_[side].threats.words[cell / 64] |= uint64_t{pattern >= kOpenThree} << cell % 64;
    marks_[side].fours.words[cell / 64] |= uint64_t{pattern >= kFour} << cell % 64;
  }

  const PatternTable& table_;
  SideStones stones_;
  AnyBits empty_;
  uint64_t hash_ = 0;
  std::array<Marks, 2> marks_;
  std::array<std::array<uint32_t, kDirections>, kMaxCells + 1> keys_{};
  std::array<std::array<uint64_t, 2>, kMaxCells> hashes_{};
};

}  // namespace noughts::internal
