#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/engine/position.h"
#include "noughts/engine/tally.h"

namespace noughts::internal {

// Random games, one to each 16-bit lane of a vector, for rules that allow any order of the stones.
//
// A random game is a random order of the empty cells, cut off at the first line. So each cell gets
// the ply at which it would be played, which also says whose it is. A win mask whose cells have one
// owner is complete at the latest of their plies, and the game ends at the earliest such mask.
// That takes only max and min, and no branch.
class RandomGames {
 public:
  // The same on every instruction set, so that a seed always gives the same games.
  static constexpr int kGames = 64;

  // A number for each game.
  struct alignas(64) Lanes {
    std::array<int16_t, kGames> of;
  };

  static constexpr int16_t kNever = INT16_MAX;

  // What the vector code works on.
  struct State {
    // Sixteen xoshiro256++ generators, a word of each to a row: one step gives every game 16 bits.
    alignas(64) std::array<std::array<uint64_t, kGames / 4>, 4> generators;
    // The ply at which the first line is complete, or kNever.
    Lanes end;
    // For each slot, the ply at which it is played. The empty cells have the first slots.
    std::vector<Lanes> plies;
    // For each slot, its ply in the games where X has it and kNever in the rest; then the same for
    // O.
    std::vector<Lanes> owned;
    // The slots of each win mask, k to a mask. A smaller mask repeats one.
    std::vector<uint16_t> lines;
    int k;
    int first_ply;
    int empty_cells;
  };

  RandomGames(const Position& start, uint64_t seed);

  // Plays the next kGames games.
  void Play();

  // Who completed a line in the first `games` of them; misère is not applied.
  Tally Count(int games) const;

  // The cells that one of them played, in order.
  std::vector<int> MovesOf(int game) const;

 private:
  State state_{};
  std::vector<int> cell_in_slot_;
  bool over_at_start_;
};

// Random games under gravity, one to each 64-bit lane of a vector. The board has at most 64 cells,
// the lines have no flanks, and `start` is in progress. Misère is not applied.
Tally PlayFallingGames(const Position& start, uint64_t games, uint64_t seed);

}  // namespace noughts::internal
