#ifndef NOUGHTS_SOLVE_BEST_MOVE_H_
#define NOUGHTS_SOLVE_BEST_MOVE_H_

#include <algorithm>
#include <span>
#include <utility>

#include "noughts/engine/outcome.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

// 2 for a win, 1 for a draw and 0 for a loss.
constexpr int WorthTo(Mark player, Outcome value) {
  return value == WinFor(player) ? 2 : value == Outcome::kDraw ? 1 : 0;
}

// Of one or more moves, the first of the best: the fastest win or the slowest loss, where that is
// known.
inline const MoveValue& BestMove(std::span<const MoveValue> moves, Mark mover) {
  return *std::ranges::max_element(moves, {}, [&](const MoveValue& move) {
    const int worth = WorthTo(mover, move.value);
    return std::pair(worth, (1 - worth) * move.plies_to_end.value_or(0));
  });
}

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_BEST_MOVE_H_
