#include "noughts/checkers/held_sets.h"

#include "absl/strings/str_cat.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {

std::vector<HeldSet> HeldSets(const Board& board) {
  const std::span<const WinningSet> sets = RulesOf(board.game()).sets();
  std::vector<HeldSet> held;
  WithRules(board.game(), [&]<typename R>(R rules) {
    const auto stones = StonesOf<BitsOf<R>>(board);
    for (size_t i = 0; i < sets.size(); ++i) {
      for (const Mark player : {Mark::kX, Mark::kO}) {
        if (rules->Counts(player) && rules->Holds(stones.of(player), i))
          held.push_back({player, &sets[i]});
      }
    }
  });
  return held;
}

Line LineOf(const Game& game, Mark player, const WinningSet& set) {
  const BoardSpec spec = SpecOf(game);
  return {player, set.direction, spec.CellAt(set.cells.front()), spec.CellAt(set.cells.back())};
}

std::string NameOfSet(const Game& game, const WinningSet& set) {
  if (game.k() > 0 && !game.rules().wrap) return LineName(game, LineOf(game, Mark::kX, set));
  std::string name = set.cells.size() == 1 ? "cell" : "cells";
  for (const int& cell : set.cells)
    absl::StrAppend(&name, &cell == set.cells.data() ? " " : ", ", cell + 1);
  return name;
}

}  // namespace noughts::internal
