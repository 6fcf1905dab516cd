// Boards that are full or nearly so, which random games on a large board almost never reach.
#ifndef NOUGHTS_VERIFY_BOARDS_CROWDED_BOARDS_H_
#define NOUGHTS_VERIFY_BOARDS_CROWDED_BOARDS_H_

#include <algorithm>
#include <optional>

#include "noughts/base/random.h"
#include "noughts/engine/reachability.h"
#include "noughts/verify/boards/guided_games.h"

namespace noughts::internal {

template <typename Bits>
int AnyCellOf(const Bits& cells, Random& random) {
  auto cell = cells.begin();
  for (int skip = random.Below(cells.count()); skip > 0; --skip) ++cell;
  return *cell;
}

template <typename Bits>
Stones<Bits> Without(const Stones<Bits>& stones, int cell) {
  return {stones.x.Without(Bits::Of(cell)), stones.o.Without(Bits::Of(cell))};
}

// One try at the fullest position that `winner` wins by completing `line`; or, with no line, at a
// drawn one. It starts from XXOO, shifted by two in each row, which has no run of three, and turns
// stones over until the counts fit and no line comes too early.
template <typename RulesPtr, typename Bits>
std::optional<Stones<Bits>> CrowdedBoard(RulesPtr rules, const Bits& line, Mark winner,
                                         int most_steps, Random& random) {
  Bits taken = rules->board();
  Bits last;
  if (!line.empty()) {
    const int cell = rules->gravity() ? *line.begin() : AnyCellOf(line, random);
    last.Add(cell);
    for (int above = cell; rules->gravity() && (above -= rules->spec().cols) >= 0;)
      taken = taken.Without(Bits::Of(above));
    const Bits spare = rules->Uncovered(taken).Without(line);
    if (MoverAt(taken.count() - 1) != winner && !spare.empty())
      taken = taken.Without(Bits::Of(AnyCellOf(spare, random)));
  }
  Stones<Bits> stones;
  stones.of(winner) = line.Without(last);
  const int shift = random.Below(4);
  for (const int cell : taken.Without(line)) {
    const auto [row, col] = rules->spec().CellAt(cell);
    stones = stones.With(MoverAt(row + (col + shift) / 2), cell);
  }
  for (int step = 0; step < most_steps; ++step) {
    const auto early = std::ranges::find_if(rules->lines(), [&](const Bits& each) {
      return stones.x.Contains(each) || stones.o.Contains(each);
    });
    const bool none = early == rules->lines().end();
    const int lead = Lead(stones, Mark::kX);
    if (none && lead == stones.all().count() % 2) {
      stones.of(winner) = stones.of(winner) | last;
      const bool won = rules->HasLine(stones.of(winner));
      return won != line.empty() && IsReachable(rules, stones) ? std::optional(stones)
                                                               : std::nullopt;
    }
    const Mark from = (none ? lead > 0 : stones.x.Contains(*early)) ? Mark::kX : Mark::kO;
    const Bits choices = (none ? stones.of(from) : *early).Without(line);
    if (choices.empty()) break;
    // One step in eight is made blindly, so that the search cannot go round in circles.
    const std::optional<int> quiet = QuietMove(rules, stones.of(Opponent(from)), choices, random);
    const int cell = quiet && random.Below(8) > 0 ? *quiet : AnyCellOf(choices, random);
    stones = Without(stones, cell).With(Opponent(from), cell);
  }
  return std::nullopt;
}

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_CROWDED_BOARDS_H_
