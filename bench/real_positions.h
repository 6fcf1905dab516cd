#pragma once

#include <numeric>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"
#include "noughts/positions/walk.h"

namespace noughts::bench {

// The positions of random games, shuffled. There are too many for a branch predictor to learn.
template <typename RulesPtr>
auto RealPositions(RulesPtr rules) {
  constexpr size_t kCount = 1 << 15;
  std::vector<internal::Reached<internal::BitsOf<RulesPtr>>> positions;
  std::vector<int> cells(rules->cells());
  std::iota(cells.begin(), cells.end(), 0);
  Random random(1);
  while (positions.size() < kCount) {
    random.Shuffle(std::span(cells));
    for (typename decltype(positions)::value_type at; at.lines == Outcome::kInProgress;) {
      const Mark mover = internal::MoverAt(at.ply);
      at.last_move = cells[at.ply++];
      at.stones = at.stones.With(mover, at.last_move);
      at.lines = internal::OutcomeAfter(
          mover, rules->CompletesLine(at.stones.of(mover), at.last_move), at.ply == rules->cells());
      positions.push_back(at);
    }
  }
  random.Shuffle(std::span(positions));
  positions.resize(kCount);
  return positions;
}

}  // namespace noughts::bench
