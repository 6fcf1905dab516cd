// The patterns of one half of the board, and the moves between them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::internal {

// A set of a half's cells: bit i is the half's i-th cell in board order.
using HalfBits = uint16_t;

struct Pattern {
  HalfBits x;
  HalfBits o;

  HalfBits of(Mark player) const { return player == Mark::kX ? x : o; }
};

// For each pattern of a class, the patterns that one player's move can have come from; or, going
// backwards, those that it can lead to.
struct MoveSources {
  // The kernel works on this many patterns at once.
  static constexpr int kGroup = 4;

  // The same for the whole class: the player's stones, or backwards the empty cells.
  int degree = 0;
  // 8 * i + h, where the earlier pattern is symmetry h of the i-th pattern of its class. The
  // order is [group][move][pattern in the group], and the last group is padded with zeros.
  std::vector<uint32_t> sources;
  // For each group, how many of its first moves have 0 as every h, and so need no shuffle. For a
  // move by O that is nearly all, as a canonical pattern is chosen by X's stones first.
  std::vector<uint8_t> plain;
};

// Consecutive patterns that the same symmetries leave unchanged.
struct Run {
  int end;
  uint8_t stabiliser;  // Bit g for symmetry g.
};

// The canonical patterns with given counts, ordered by stabiliser, then by X's stones, then by O's.
struct PatternClass {
  std::vector<Pattern> patterns;
  std::vector<Run> runs;
  ByPlayer<MoveSources> move_sources;
};

// A value for each class of a half.
template <typename T>
class ByClass {
 public:
  static constexpr int kSide = kMaxHalfCells + 1;
  static constexpr int kCount = kSide * kSide;

  static StoneCounts CountsAt(size_t index) {
    return {static_cast<int>(index) / kSide, static_cast<int>(index) % kSide};
  }

  T& operator[](StoneCounts counts) { return values_[counts.x * kSide + counts.o]; }
  const T& operator[](StoneCounts counts) const { return values_[counts.x * kSide + counts.o]; }

 private:
  std::vector<T> values_ = std::vector<T>(kCount);
};

class Half {
 public:
  Half(const Planes& planes, const HalfLayout& layout, SweepDirection way, int threads);

  // The memory that making one takes.
  static uint64_t Bytes(const HalfLayout& layout);

  int size() const { return static_cast<int>(cells_.size()); }
  const PatternClass& operator[](StoneCounts counts) const { return classes_[counts]; }

  // The part of a set of board cells that lies in this half.
  HalfBits Part(uint64_t cells) const;

  // The board cells of a set of this half's.
  uint32_t OnBoard(HalfBits bits) const;

  // Where symmetry g takes a set of this half's cells.
  HalfBits Image(int g, HalfBits bits) const { return images_[g][bits]; }

 private:
  class Directory;

  void ListPatterns(int x_stones, Directory& directory);
  MoveSources ListMoveSources(StoneCounts counts, Mark player, SweepDirection way,
                              const Directory& directory) const;

  std::vector<int> cells_;
  std::vector<std::vector<HalfBits>> images_;
  ByClass<PatternClass> classes_;
};

}  // namespace noughts::internal
