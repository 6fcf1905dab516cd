#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/sweep/free_play/layout.h"
#include "noughts/sweep/gravity/sides.h"

namespace noughts::internal {

inline constexpr int kMaxGravityCells = 64;

// A Row has one plane under gravity, so a tile is a square of this many bits a side.
inline constexpr int kGravityTileSide = TileSide(1);

constexpr int TilesFor(int patterns) {
  return (patterns + kGravityTileSide - 1) / kGravityTileSide;
}

// Whether the layout holds for a game's rules. Its board may still be too large.
bool SuitsGravityLayout(const Game& game);

// OutOfRange if a game that suits the layout has too many cells, centres or sides for it.
absl::Status RequireGravitySize(const Game& game);

// The sides that a sweep keeps at a ply.
SideFilter FilterAt(const Game& game, SweepDirection way, int ply);

// A block's mirror image is its transpose, so only one of the two is stored: this says whether it
// is the one with rows of class `a` and columns of class `b`. A step transposes what it reads, so
// the choice changes from ply to ply; and the values of a ply are made with its census as an input.
constexpr bool IsStored(SweepDirection way, int ply, StoneCounts a, StoneCounts b) {
  const int order = a.x != b.x ? a.x - b.x : a.o - b.o;
  return (ply % 2 == 0) == (way == SweepDirection::kForwards) ? order <= 0 : order >= 0;
}

// How the positions of a game under gravity are cut into blocks. A block has one centre, a row for
// each side of class `a`, and a column for each of class `b`. Making this counts all the sides.
class GravityLayout {
 public:
  // Only with `solves` can it be asked about a backward sweep.
  GravityLayout(const Game& game, bool solves);

  const Game& game() const { return game_; }
  const SideRules& rules() const { return rules_; }
  std::span<const Side> centres() const { return centres_; }

  // The sides that hold no line by themselves: in all, and in the largest class.
  uint64_t sides() const { return sides_; }
  int largest_class() const { return largest_class_; }

  // By class, the sides that pass a filter beside a centre. All are 0 if the centre has a line.
  std::span<const int> Sizes(Side centre, SideFilter filter) const;

  // The classes of rows and columns that make up a ply with a centre, whether or not they have any
  // sides. They are the stored ones, and those that share a source come together.
  void ForEachPair(SweepDirection way, int ply, Side centre,
                   absl::FunctionRef<void(StoneCounts a, StoneCounts b)> visit) const;

  // The block with those rows and columns, which has no tiles if either class is empty.
  Block BlockOf(SweepDirection way, int ply, Side centre, StoneCounts a, StoneCounts b,
                std::array<int, 2> sizes) const;

  // The stored blocks that have tiles.
  std::vector<Block> Layer(SweepDirection way, int ply) const;

 private:
  void CountSides(SideFilter filter);

  Game game_;
  SideRules rules_;
  std::vector<Side> centres_;
  uint64_t sides_ = 0;
  int largest_class_ = 0;
  // By centre and then by class. After the last centre come zeros.
  std::array<std::vector<int>, kSideFilters> sizes_;
};

}  // namespace noughts::internal
