// Every reachable position exactly once, in no memory.
//
// Placing each side's stones in rising order reaches each position without a line by one path. A
// position with a line is one move further, and is taken only when that move is the highest cell
// that its lines share. These are the moves that ForEachMove gives.
//
// Where the rules do not allow every order, a move is taken only if no game reaches the position
// with a last move in a higher cell. That is slower, as it takes a search.
#pragma once

#include <algorithm>
#include <optional>

#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {

template <typename Bits>
struct Reached {
  Stones<Bits> stones;
  int ply = 0;
  int last_move = kNoCell;
  Outcome lines = Outcome::kInProgress;  // Whose line it has, if any.
};

// visit(reached) sees the positions, and returns false to end the walk.
template <typename RulesPtr, typename Visit>
class Walker {
 public:
  using Bits = BitsOf<RulesPtr>;

  // The walk goes no deeper than `last_ply`. Above `first_ply` it leaves out whatever cannot lead
  // to that ply, but still shows the positions that it passes through.
  Walker(RulesPtr rules, int first_ply, int last_ply, Visit visit)
      : rules_(rules), first_ply_(first_ply), last_ply_(last_ply), visit_(visit) {}

  // `root`, which must have come from a walk or be the empty board, and all below it.
  bool Walk(const Reached<Bits>& root) {
    if (!visit_(root)) return false;
    if (root.lines != Outcome::kInProgress || root.ply >= last_ply_) return true;
    if (!rules_->any_order()) return WalkBySearch(root);
    return WalkBelow(root, rules_->Completions(root.stones.of(MoverAt(root.ply))));
  }

 private:
  // `wins` are the mover's completions. Those of the other are the same after every move.
  bool WalkBelow(const Reached<Bits>& root, const Bits& wins) {
    if (!HasRoom(root)) return true;
    const Mark mover = MoverAt(root.ply);
    const int highest = root.stones.of(mover).highest();
    const int ply = root.ply + 1;
    const Bits worth_trying = wins | rules_->board().Without(Bits::Below(highest + 1));
    const Outcome unless_won = OutcomeOf(false, false, ply == rules_->cells());
    std::optional<Bits> next_wins;
    for (const int cell : rules_->EmptyCells(root.stones) & worth_trying) {
      Reached<Bits> at = {root.stones.With(mover, cell), ply, cell, unless_won};
      if (wins.Has(cell)) {
        const bool wanted =
            ply >= first_ply_ &&
            (cell > highest || rules_->LastMovesGiven(at.stones.of(mover), cell).highest() == cell);
        at.lines = WinFor(mover);
        if (wanted && !visit_(at)) return false;
        continue;
      }
      if (!visit_(at)) return false;
      if (ply >= last_ply_ || unless_won != Outcome::kInProgress) continue;
      if (!next_wins) next_wins = rules_->Completions(root.stones.of(Opponent(mover)));
      if (!WalkBelow(at, *next_wins)) return false;
    }
    return true;
  }

  bool WalkBySearch(const Reached<Bits>& root) {
    const Mark mover = MoverAt(root.ply);
    const int ply = root.ply + 1;
    for (const int cell : rules_->Moves(root.stones.all())) {
      const Stones<Bits> next = root.stones.With(mover, cell);
      bool highest = true;
      for (const int other : next.of(mover).Without(Bits::Below(cell + 1)))
        highest = highest && !CanEndWith(rules_, next, Mark::kX, other);
      if (!highest) continue;
      const bool line = rules_->CompletesLine(next, mover, cell);
      if (!Walk({next, ply, cell, OutcomeAfter(mover, line, ply == rules_->cells())})) return false;
    }
    return true;
  }

  // Whether the cells above each side's highest stone can take all but the last of the stones that
  // are still to come before first_ply_.
  bool HasRoom(const Reached<Bits>& at) const {
    if (at.ply + 1 >= first_ply_) return true;
    const Bits empty = rules_->EmptyCells(at.stones);
    const Bits for_x = empty.Without(Bits::Below(at.stones.x.highest()));
    const Bits for_o = empty.Without(Bits::Below(at.stones.o.highest()));
    const int x_needs = first_ply_ / 2 - (at.ply + 1) / 2;
    const int o_needs = (first_ply_ - 1) / 2 - at.ply / 2;
    return for_x.count() >= x_needs && for_o.count() >= o_needs &&
           (for_x | for_o).count() >= x_needs + o_needs;
  }

  RulesPtr rules_;
  int first_ply_;
  int last_ply_;
  Visit visit_;
};

}  // namespace noughts::internal
