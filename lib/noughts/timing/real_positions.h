#pragma once

#include <vector>

#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"
#include "noughts/positions/walk.h"

namespace noughts::internal {

// The positions of random games, shuffled. There are too many for a branch predictor to learn.
template <typename RulesPtr>
auto RealPositions(RulesPtr rules) {
  constexpr size_t kCount = 1 << 15;
  std::vector<Reached<BitsOf<RulesPtr>>> positions;
  Random random(1);
  while (positions.size() < kCount) {
    for (Reached<BitsOf<RulesPtr>> at; at.lines == Outcome::kInProgress;) {
      const Mark mover = MoverAt(at.ply++);
      const auto moves = rules->Moves(at.stones.all());
      at.last_move = moves.Nth(random.Below(moves.count()));
      at.stones = at.stones.With(mover, at.last_move);
      at.lines = OutcomeAfter(mover, rules->CompletesLine(at.stones.of(mover), at.last_move),
                              at.ply == rules->cells());
      positions.push_back(at);
    }
  }
  random.Shuffle(std::span(positions));
  positions.resize(kCount);
  return positions;
}

}  // namespace noughts::internal
