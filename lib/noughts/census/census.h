#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/game.h"
#include "noughts/engine/tally.h"

namespace noughts {

enum class Method : uint8_t {
  kSweep,  // Legal moves on 512 positions at once.
  kHash,   // Breadth-first search in a hash set.
  kCount,  // Counts pairs of disjoint sets of stones, and makes no move.
};

// "sweep", "hash" or "count".
std::string_view ToString(Method method);

// Sequences of moves from the start to the end of the game, by outcome.
struct GameCount {
  absl::uint128 x_wins = 0;
  absl::uint128 o_wins = 0;
  absl::uint128 draws = 0;

  absl::uint128 total() const { return x_wins + o_wins + draws; }

  friend bool operator==(const GameCount&, const GameCount&) = default;
};

// In lowest terms. It is 0/0 where 128 bits cannot hold it, as for the odds of some wide games with
// gravity.
struct Fraction {
  absl::uint128 numerator = 0;
  absl::uint128 denominator = 1;

  friend bool operator==(const Fraction&, const Fraction&) = default;
};

struct Census {
  struct Counts {
    Tally positions;
    Tally canonical;  // Positions up to rotation and reflection.
    GameCount games;  // Those that end here.

    friend bool operator==(const Counts&, const Counts&) = default;
  };

  struct Odds {
    Fraction x_wins;
    Fraction o_wins;
    Fraction draws;
  };

  Game game;
  std::vector<Method> methods;
  std::vector<Counts> plies;  // By number of stones, for as long as there are positions.
  Counts totals;
  Odds random_play;  // When each move is uniformly random.
  // A sweep cannot count games under gravity, and kHash adds them only for up to 10^8 positions.
  // Where this is not empty, it says so; the games are then all 0, and the odds 0/0.
  std::string why_no_games = {};
};

// Counts and classifies every position that legal moves reach, by each of `methods`. With none,
// it takes the fastest that holds for the rules: kSweep, or else kHash.
//
// OutOfRange for more than 30 cells, or 64 under gravity; InvalidArgument for a method that does
// not hold for the rules; and ResourceExhausted if one does not fit in memory. Internal if the
// methods disagree.
absl::StatusOr<Census> TakeCensus(const Game& game, const std::vector<Method>& methods = {},
                                  const Resources& resources = {});

}  // namespace noughts
