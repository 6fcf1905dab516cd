// The two checkers that test the engine's win masks on one board. They see the lines of both
// players, and so are for rules that have kSameGoal.
#pragma once

#include "noughts/engine/bitboard.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

// The `bitboard` checker: every mask, for both players.
template <typename RulesPtr, typename Bits>
constexpr Outcome CheckBitboard(RulesPtr rules, const Stones<Bits>& stones) {
  return OutcomeOf(rules->HasLine(stones.x), rules->HasLine(stones.o),
                   stones.all() == rules->board());
}

// The `incremental` checker: only the masks through the last move, which is kNoCell on the empty
// board. The board must have been in progress before that move.
template <typename RulesPtr, typename Bits>
constexpr Outcome CheckIncremental(RulesPtr rules, const Stones<Bits>& stones, int last_move) {
  if (last_move == kNoCell) return Outcome::kInProgress;
  const Mark mover = stones.x.Has(last_move) ? Mark::kX : Mark::kO;
  return OutcomeAfter(mover, rules->CompletesLine(stones.of(mover), last_move),
                      stones.all() == rules->board());
}

}  // namespace noughts::internal
