#pragma once

#include <cstdint>

#include "noughts/rules/rules.h"

namespace noughts {

// Positions or games, by outcome.
struct Tally {
  uint64_t x_wins = 0;
  uint64_t o_wins = 0;
  uint64_t draws = 0;
  uint64_t in_progress = 0;

  uint64_t total() const { return x_wins + o_wins + draws + in_progress; }

  uint64_t& of(Outcome outcome) {
    return outcome == Outcome::kXWins   ? x_wins
           : outcome == Outcome::kOWins ? o_wins
           : outcome == Outcome::kDraw  ? draws
                                        : in_progress;
  }

  Tally& operator+=(const Tally& other) {
    x_wins += other.x_wins;
    o_wins += other.o_wins;
    draws += other.draws;
    in_progress += other.in_progress;
    return *this;
  }

  friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace noughts
