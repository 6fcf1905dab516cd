// Whose turn it is and who has won. Below the public interface an Outcome names the owner of a
// line; ApplyMisere turns that into the winner.
#ifndef NOUGHTS_ENGINE_OUTCOME_H_
#define NOUGHTS_ENGINE_OUTCOME_H_

#include "noughts/engine/game.h"

namespace noughts::internal {

constexpr Mark Opponent(Mark player) { return player == Mark::kX ? Mark::kO : Mark::kX; }

// The player who moves when `ply` stones are down.
constexpr Mark MoverAt(int ply) { return ply % 2 == 0 ? Mark::kX : Mark::kO; }

constexpr bool MayStart(Starter starter, Mark player) {
  return starter != (player == Mark::kX ? Starter::kO : Starter::kX);
}

// A value for each player.
template <typename T>
class ByPlayer {
 public:
  T& operator[](Mark player) { return player == Mark::kX ? x_ : o_; }
  const T& operator[](Mark player) const { return player == Mark::kX ? x_ : o_; }

 private:
  T x_{};
  T o_{};
};

constexpr Outcome WinFor(Mark player) {
  return player == Mark::kX ? Outcome::kXWins : Outcome::kOWins;
}

// 2 for a win, 1 for a draw and 0 for a loss.
constexpr int WorthTo(Mark player, Outcome value) {
  return value == WinFor(player) ? 2 : value == Outcome::kDraw ? 1 : 0;
}

constexpr Outcome OutcomeOf(bool x_has_line, bool o_has_line, bool full) {
  if (x_has_line) return o_has_line ? Outcome::kBoth : Outcome::kXWins;
  if (o_has_line) return Outcome::kOWins;
  return full ? Outcome::kDraw : Outcome::kInProgress;
}

// The outcome of a game that was in progress until `mover` moved.
constexpr Outcome OutcomeAfter(Mark mover, bool completed_line, bool full) {
  return completed_line ? WinFor(mover) : OutcomeOf(false, false, full);
}

constexpr Outcome WithPlayersSwapped(Outcome outcome) {
  if (outcome == Outcome::kXWins) return Outcome::kOWins;
  return outcome == Outcome::kOWins ? Outcome::kXWins : outcome;
}

// Applies misère to what a checker found.
inline Outcome ApplyMisere(const Game& game, Outcome lines) {
  return game.misere() ? WithPlayersSwapped(lines) : lines;
}

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_OUTCOME_H_
