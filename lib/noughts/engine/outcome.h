// Whose turn it is and who has won. Below the public interface an Outcome names the owner of a
// line; WinnerOf turns that into the winner.
#pragma once

#include <array>

#include "noughts/engine/game.h"
#include "noughts/engine/tally.h"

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

// What the game's rules make of the lines that count.
inline Outcome WinnerOf(const Game& game, Outcome lines) {
  const Endings& endings = game.endings();
  return std::array{lines, endings.x_line, endings.o_line, lines,
                    endings.full_board}[static_cast<size_t>(lines)];
}

// The same for each count of a tally.
inline Tally WinnersOf(const Game& game, const Tally& lines) {
  Tally tally = {.in_progress = lines.in_progress};
  tally.of(game.endings().x_line) += lines.x_wins;
  tally.of(game.endings().o_line) += lines.o_wins;
  tally.of(game.endings().full_board) += lines.draws;
  return tally;
}

// A score is for one player. A draw is 0. A win is 1 more than the cells left empty at the end, so
// that a faster win scores more. A loss is minus the winner's score.
constexpr int ScoreOfEnd(Mark player, Outcome outcome, int empty_cells) {
  return (WorthTo(player, outcome) - 1) * (empty_cells + 1);
}

constexpr Outcome ValueOfScore(int ply, int score) {
  return score == 0 ? Outcome::kDraw : WinFor(MoverAt(score > 0 ? ply : ply + 1));
}

constexpr int PliesOfScore(int empty_cells, int score) {
  return score == 0 ? empty_cells : empty_cells + 1 - (score > 0 ? score : -score);
}

}  // namespace noughts::internal
