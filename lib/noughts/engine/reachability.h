// Whether a game reaches a board, in closed form: the stone counts fit, the side to move has no
// line, and the lines of the side that just moved share a cell. Taking that cell back leaves a
// board without a line, and every order of such a board's stones is a legal game.
#ifndef NOUGHTS_ENGINE_REACHABILITY_H_
#define NOUGHTS_ENGINE_REACHABILITY_H_

#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/board.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

inline constexpr int kDefectCount = 5;

class DefectSet {
 public:
  constexpr void AddIf(bool applies, Defect defect) {
    bits_ |= (applies ? 1U : 0U) << static_cast<int>(defect);
  }

  constexpr bool empty() const { return bits_ == 0; }

  std::vector<Defect> ToVector() const {
    std::vector<Defect> defects;
    for (int i = 0; i < kDefectCount; ++i) {
      if ((bits_ >> i & 1) != 0) defects.push_back(static_cast<Defect>(i));
    }
    return defects;
  }

 private:
  unsigned bits_ = 0;
};

// How many more stones `first` has than the other player: 0 or 1 in any game.
template <typename Bits>
constexpr int Lead(const Stones<Bits>& stones, Mark first) {
  return stones.of(first).count() - stones.of(Opponent(first)).count();
}

template <typename RulesPtr, typename Bits>
constexpr DefectSet DefectsOf(RulesPtr rules, const Stones<Bits>& stones, Mark first) {
  const int lead = Lead(stones, first);
  const bool x_line = rules->HasLine(stones.x);
  const bool o_line = rules->HasLine(stones.o);
  const Mark to_move = lead == 0 ? first : Opponent(first);
  DefectSet defects;
  defects.AddIf(first == Mark::kX ? lead > 1 : lead < 0, Defect::kTooManyX);
  defects.AddIf(first == Mark::kX ? lead < 0 : lead > 1, Defect::kTooManyO);
  // Without the right counts there is no telling who moved last.
  defects.AddIf(defects.empty() && x_line != o_line && x_line == (to_move == Mark::kX),
                Defect::kPlayAfterWin);
  defects.AddIf(x_line && o_line, Defect::kBothHaveLine);
  defects.AddIf((x_line && rules->LastMoves(stones.x).empty()) ||
                    (o_line && rules->LastMoves(stones.o).empty()),
                Defect::kNoSingleMove);
  return defects;
}

// Where either side may have started, unequal counts say who did. With equal counts it was whoever
// has no line, as the other moved last.
template <typename RulesPtr, typename Bits>
constexpr Mark FirstPlayer(RulesPtr rules, const Stones<Bits>& stones, Starter starter) {
  if (starter != Starter::kEither) return starter == Starter::kX ? Mark::kX : Mark::kO;
  const int lead = Lead(stones, Mark::kX);
  return lead > 0 || (lead == 0 && !rules->HasLine(stones.x)) ? Mark::kX : Mark::kO;
}

template <typename RulesPtr, typename Bits>
constexpr bool IsReachable(RulesPtr rules, const Stones<Bits>& stones, Mark first = Mark::kX) {
  const int lead = Lead(stones, first);
  return (lead == 0 || lead == 1) && DefectsOf(rules, stones, first).empty();
}

// The last move of the game that ForEachMove gives for a reachable board; kNoCell if it is empty.
template <typename RulesPtr, typename Bits>
constexpr int LastMoveOf(RulesPtr rules, const Stones<Bits>& stones, Mark first = Mark::kX) {
  const Mark last_mover = Lead(stones, first) == 1 ? first : Opponent(first);
  return rules->LastMoves(stones.of(last_mover)).highest();
}

// Calls play(cell) for each move of one game that reaches a reachable board: each side's stones in
// rising order, except that `last`, a stone that can have been played last, comes last.
template <typename Bits, typename Play>
constexpr void ForEachMoveUpTo(const Stones<Bits>& stones, Mark first, int last, const Play& play) {
  if (last == kNoCell) return;
  auto replies = stones.of(Opponent(first)).Without(Bits::Of(last)).begin();
  for (const int cell : stones.of(first).Without(Bits::Of(last))) {
    play(cell);
    if (replies != nullptr) {
      play(*replies);
      ++replies;
    }
  }
  play(last);
}

template <typename RulesPtr, typename Bits, typename Play>
constexpr void ForEachMove(RulesPtr rules, const Stones<Bits>& stones, Mark first,
                           const Play& play) {
  ForEachMoveUpTo(stones, first, LastMoveOf(rules, stones, first), play);
}

template <typename RulesPtr, typename Bits>
std::vector<Cell> MovesTo(RulesPtr rules, const Stones<Bits>& stones, Mark first = Mark::kX) {
  std::vector<Cell> moves;
  ForEachMove(rules, stones, first, [&](int cell) { moves.push_back(rules->spec().CellAt(cell)); });
  return moves;
}

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_REACHABILITY_H_
