#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/position.h"
#include "noughts/sweep/free_play/layout.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

// A position's bit in a backward sweep.
struct Place {
  Block block;  // Only as much of it as its key needs.
  int rows;     // Of the block.
  int strip;
  int row;
  int word;
  int bit;
};

// Finds the places of one game's positions. It is for one thread at a time.
class Locator {
 public:
  virtual ~Locator() = default;

  // For a position in progress. Under gravity one that the mover wins at once may have no place.
  // DataLoss if its patterns are not listed.
  virtual absl::StatusOr<std::optional<Place>> Find(const Position& position) = 0;

  // The other way round. Here the place has all of its block.
  virtual absl::StatusOr<SmallStones> StonesAt(const Place& place) = 0;
};

// Gives the patterns of a class of half A (0) or B (1), in order.
using PatternLister =
    std::function<absl::StatusOr<std::vector<PackedStones>>(int half, StoneCounts counts)>;

std::unique_ptr<Locator> NewFreePlayLocator(const Planes& planes, PatternLister lister);

// It lists the sides of each class when that is first needed.
std::unique_ptr<Locator> NewGravityLocator(const Game& game);

// The value of a position in progress, from its bit for each aim.
constexpr Outcome ValueOfBits(int ply, bool x_aims_to_win, bool o_aims_to_win) {
  // A bit says that whoever moved last gets their aim.
  const bool x_moved_last = MoverAt(ply) == Mark::kO;
  if (x_aims_to_win == x_moved_last) return Outcome::kXWins;
  return o_aims_to_win == x_moved_last ? Outcome::kDraw : Outcome::kOWins;
}

}  // namespace noughts::internal
