// Whether a game reaches a board. The stone counts must fit, the side to move must have no line,
// and the lines of the side that just moved must share a cell. Where the rules allow any order,
// that is enough: taking that cell back leaves a board without a line, and every order of such a
// board's stones is a legal game. Under other rules a search for an order follows.

#pragma once

#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/board.h"
#include "noughts/engine/move_order.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

inline constexpr int kDefectCount = 8;

class DefectSet {
 public:
  constexpr void AddIf(bool applies, Defect defect) {
    bits_ |= (applies ? 1U : 0U) << static_cast<int>(defect);
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool MayBeReachable() const {
    return (bits_ & ~(1U << static_cast<int>(Defect::kUndecided))) == 0;
  }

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
DefectSet DefectsOf(RulesPtr rules, const Stones<Bits>& stones, Mark first,
                    uint64_t most_steps = kOrderSteps) {
  const int lead = Lead(stones, first);
  const bool x_line = rules->HasLine(stones, Mark::kX);
  const bool o_line = rules->HasLine(stones, Mark::kO);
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
  if (rules->any_order()) return defects;

  defects.AddIf(!rules->Supported(stones.all()).Contains(stones.all()), Defect::kFloatingStone);
  if (!defects.empty()) return defects;
  const OrderFound found = FindMoveOrder(*rules, stones, first, most_steps);
  defects.AddIf(found == OrderFound::kNo, Defect::kNoOrder);
  defects.AddIf(found == OrderFound::kUndecided, Defect::kUndecided);
  return defects;
}

// False also where the search gave up.
template <typename RulesPtr, typename Bits>
bool IsReachable(RulesPtr rules, const Stones<Bits>& stones, Mark first = Mark::kX,
                 uint64_t most_steps = kOrderSteps) {
  const int lead = Lead(stones, first);
  return (lead == 0 || lead == 1) && DefectsOf(rules, stones, first, most_steps).empty();
}

// Where either side may have started, unequal counts say who did. With equal counts it was whoever
// has no line, as the other moved last. If neither has one, gravity may still rule X out.
template <typename RulesPtr, typename Bits>
Mark FirstPlayer(RulesPtr rules, const Stones<Bits>& stones, Starter starter) {
  if (starter != Starter::kEither) return starter == Starter::kX ? Mark::kX : Mark::kO;
  const int lead = Lead(stones, Mark::kX);
  if (lead != 0 || rules->HasLine(stones, Mark::kX)) return lead > 0 ? Mark::kX : Mark::kO;
  const bool only_o = rules->gravity() && !IsReachable(rules, stones, Mark::kX) &&
                      DefectsOf(rules, stones, Mark::kO).MayBeReachable();
  return only_o ? Mark::kO : Mark::kX;
}

template <typename Bits>
constexpr Mark LastMover(const Stones<Bits>& stones, Mark first) {
  return Lead(stones, first) == 1 ? first : Opponent(first);
}

// Whether some game that reaches a reachable board ends with the last mover's stone in `cell`.
template <typename RulesPtr, typename Bits>
bool CanEndWith(RulesPtr rules, Stones<Bits> stones, Mark first, int cell) {
  const Mark last = LastMover(stones, first);
  if (!rules->Uncovered(stones.all()).Has(cell)) return false;
  stones.of(last) = stones.of(last).Without(Bits::Of(cell));
  return !rules->HasLine(stones, last) &&
         (rules->any_order() ||
          FindMoveOrder(*rules, stones, first, kAllSteps) == OrderFound::kYes);
}

// The stones with which a game that reaches a reachable board can end.
template <typename RulesPtr, typename Bits>
Bits PossibleLastMoves(RulesPtr rules, const Stones<Bits>& stones, Mark first) {
  const Mark last = LastMover(stones, first);
  const Bits shared = rules->Counts(last) ? rules->LastMoves(stones.of(last)) : stones.of(last);
  if (rules->any_order()) return shared;
  Bits cells;
  for (const int cell : shared) {
    if (CanEndWith(rules, stones, first, cell)) cells.Add(cell);
  }
  return cells;
}

// The last move of the game that ForEachMove gives for a reachable board; kNoCell if it is empty.
template <typename RulesPtr, typename Bits>
int LastMoveOf(RulesPtr rules, const Stones<Bits>& stones, Mark first = Mark::kX) {
  if (rules->any_order()) return rules->LastMoves(stones.of(LastMover(stones, first))).highest();
  std::vector<int> moves;
  FindMoveOrder(*rules, stones, first, kAllSteps, &moves);
  return moves.empty() ? kNoCell : moves.back();
}

// Calls play(cell) for each move of one game that reaches a reachable board and ends with `last`,
// one of PossibleLastMoves. Where any order will do, each side's other stones come in rising order.
template <typename RulesPtr, typename Bits, typename Play>
void ForEachMoveUpTo(RulesPtr rules, const Stones<Bits>& stones, Mark first, int last,
                     const Play& play) {
  if (last == kNoCell) return;
  const Stones<Bits> before = {stones.x.Without(Bits::Of(last)), stones.o.Without(Bits::Of(last))};
  if (rules->any_order()) {
    auto replies = before.of(Opponent(first)).begin();
    for (const int cell : before.of(first)) {
      play(cell);
      if (replies != nullptr) {
        play(*replies);
        ++replies;
      }
    }
  } else {
    std::vector<int> moves;
    FindMoveOrder(*rules, before, first, kAllSteps, &moves);
    for (const int cell : moves) play(cell);
  }
  play(last);
}

template <typename RulesPtr, typename Bits, typename Play>
void ForEachMove(RulesPtr rules, const Stones<Bits>& stones, Mark first, const Play& play) {
  ForEachMoveUpTo(rules, stones, first, LastMoveOf(rules, stones, first), play);
}

template <typename RulesPtr, typename Bits>
std::vector<Cell> MovesTo(RulesPtr rules, const Stones<Bits>& stones, Mark first = Mark::kX) {
  std::vector<Cell> moves;
  ForEachMove(rules, stones, first, [&](int cell) { moves.push_back(rules->spec().CellAt(cell)); });
  return moves;
}

}  // namespace noughts::internal
