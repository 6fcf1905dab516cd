#pragma once

// Sequences of moves: how many there are, and how likely random play is to take them.

#include <span>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "noughts/census/census.h"
#include "noughts/sweep/layer_count.h"

namespace noughts::internal {

struct Paths {
  absl::uint128 count = 0;
  absl::uint128 chance = 0;  // Out of the game's CommonDenominator.

  Paths& operator+=(const Paths& other) {
    count += other.count;
    chance += other.chance;
    return *this;
  }
  friend bool operator==(const Paths&, const Paths&) = default;
};

// The paths that come to one ply.
struct PlyPaths {
  Paths lineless;
  Paths ended;  // The last move completed a line.

  friend bool operator==(const PlyPaths&, const PlyPaths&) = default;
};

// A number of which the chance of every path is a whole part; or 0 if that would pass 2^120, which
// leaves room to add up a chance for each symmetry.
absl::uint128 CommonDenominator(const Game& game);

// 0/0 for a denominator of 0.
Fraction LowestTerms(absl::uint128 numerator, absl::uint128 denominator);

absl::uint128 Factorial(int n);

// Where the rules allow any order, the paths to a position without a line: x! o!.
absl::uint128 OrdersOfStones(int ply);

// For each of the layers of a game without gravity, worked out without making a move.
absl::StatusOr<std::vector<PlyPaths>> CountPaths(const Game& game,
                                                 std::span<const LayerCount> layers);

}  // namespace noughts::internal
