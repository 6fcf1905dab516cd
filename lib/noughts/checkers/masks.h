// The two checkers that test the engine's win masks on one board.
#pragma once

#include "noughts/engine/bitboard.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

// The `bitboard` checker: every mask, for both players.
template <typename RulesPtr, typename Bits>
constexpr Outcome CheckBitboard(RulesPtr rules, const Stones<Bits>& stones) {
  return rules->LinesOf(stones);
}

// The `incremental` checker: only the masks through the last move, which is kNoCell on the empty
// board. The board must have been in progress before that move.
template <typename RulesPtr, typename Bits>
constexpr Outcome CheckIncremental(RulesPtr rules, const Stones<Bits>& stones, int last_move) {
  if (last_move == kNoCell) return Outcome::kInProgress;
  const Mark mover = stones.x.Has(last_move) ? Mark::kX : Mark::kO;
  return OutcomeAfter(mover, rules->CompletesLine(stones, mover, last_move),
                      stones.all() == rules->board());
}

}  // namespace noughts::internal
