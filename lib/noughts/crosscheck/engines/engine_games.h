#pragma once

// Games to put to an engine.

#include <cstdint>
#include <utility>
#include <vector>

#include "noughts/crosscheck/engines/engine_under_test.h"

namespace noughts::internal {

// The games of each length in turn: one game to each position, with every move from there.
class GamesByLength {
 public:
  explicit GamesByLength(Game game) : game_(std::move(game)), frontier_(1) {}

  // An upper bound on the games of the next length; 0 once every game has ended.
  uint64_t NextCount() const;

  // With `only_ends`, it gives just those that are over.
  std::vector<MoveList> Next(bool only_ends);

 private:
  Game game_;
  std::vector<std::vector<uint16_t>> frontier_;  // To each position in progress.
};

// For each winning set and each player, short games in which they fill that set.
std::vector<MoveList> GamesOfEachLine(const Game& game, uint64_t seed);

// Whole games of random moves.
std::vector<MoveList> RandomMoveLists(const Game& game, size_t count, uint64_t seed);

// Games whose players pass up their wins where they can, so that the board fills.
std::vector<MoveList> LongMoveLists(const Game& game, size_t count, uint64_t seed);

}  // namespace noughts::internal
