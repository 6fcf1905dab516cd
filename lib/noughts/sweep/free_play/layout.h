#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/free_play/planes.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

inline constexpr int kMaxSweepCells = 30;
inline constexpr int kMaxHalfCells = 16;
// A large table leaves out the positions with up to so many empty cells.
inline constexpr int kMostSearchedCells = 12;

// How many stones each player has on a half. The patterns with these counts are a class.
struct StoneCounts {
  int x = 0;
  int o = 0;

  int of(Mark player) const { return player == Mark::kX ? x : o; }
  StoneCounts Plus(Mark player, int stones) const {
    return player == Mark::kX ? StoneCounts{x + stones, o} : StoneCounts{x, o + stones};
  }

  friend bool operator==(StoneCounts, StoneCounts) = default;
};

// The census goes forwards, from the empty board, and the solver backwards.
enum class SweepDirection : uint8_t { kForwards, kBackwards };

// Whose move lies between a ply and the one that it is made from.
constexpr Mark MoverBetween(SweepDirection way, int ply) {
  return MoverAt(way == SweepDirection::kForwards ? ply - 1 : ply);
}

enum class Axis : uint8_t { kBand, kStrip };

// Tells apart the blocks that the sweep under gravity has for the same positions: their values,
// their census, and the drafts that either is made from. Checkpoints hold the first two numbers.
enum class Content : uint8_t { kPly, kReached, kDraft0, kDraft1, kDraft2, kDraft3 };
inline constexpr int kDrafts = 4;

constexpr bool IsDraft(Content content) { return content >= Content::kDraft0; }
constexpr Content DraftContent(int number) {
  return static_cast<Content>(static_cast<int>(Content::kDraft0) + number);
}

// The positions of one ply with given counts on half A: a matrix of bands x strips tiles, with a
// row for each pattern of class `a` and a column for each pattern of class `b`.
struct Block {
  int ply = 0;
  StoneCounts a;
  StoneCounts b;
  int bands = 0;
  int strips = 0;
  uint32_t centre = 0;  // Under gravity, the code of the middle column if there is one.
  Content content = Content::kPly;

  int slices(Axis axis) const { return axis == Axis::kBand ? bands : strips; }
  uint64_t tiles() const { return static_cast<uint64_t>(bands) * strips; }
};

// The cells of one half, and the sizes of its classes.
class HalfLayout {
 public:
  HalfLayout(const Planes& planes, uint32_t cells);

  uint32_t cells() const { return cells_; }
  int size() const;

  // The patterns of a class, up to symmetry; 0 if the counts do not fit.
  int Patterns(StoneCounts counts) const;
  int LargestClass() const;

 private:
  uint32_t cells_;
  std::array<std::array<int, kMaxHalfCells + 1>, kMaxHalfCells + 1> patterns_{};
};

// How the positions of free play are cut into blocks. It lists no pattern, so it is cheap to make.
class Layout {
 public:
  // For a game without gravity, of at most kMaxSweepCells cells.
  explicit Layout(const Game& game);

  BoardSpec spec() const { return spec_; }
  bool has_flanks() const { return has_flanks_; }
  bool stones_never_hurt() const { return stones_never_hurt_; }
  const Planes& planes() const { return planes_; }
  int symmetries() const { return static_cast<int>(planes_.images.size()); }
  int tile_side() const { return TileSide(symmetries()); }
  const HalfLayout& a() const { return a_; }
  const HalfLayout& b() const { return b_; }

  std::optional<Block> BlockAt(int ply, StoneCounts a) const;
  std::vector<Block> Layer(int ply) const;

  // The most tiles that are alive at once, if each band of a block replaces the same band of the
  // ply before. It holds for any order of work.
  uint64_t PeakTiles() const;

 private:
  BoardSpec spec_;
  bool has_flanks_;
  bool stones_never_hurt_;
  Planes planes_;
  HalfLayout a_;
  HalfLayout b_;
};

}  // namespace noughts::internal
