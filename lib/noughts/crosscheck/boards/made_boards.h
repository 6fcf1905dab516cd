#pragma once

// Reachable boards with a wanted line, or with none, which random games would almost never give.

#include <algorithm>
#include <optional>

#include "noughts/base/random.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/reachability.h"

namespace noughts::internal {

// One of `moves` that completes no line, if there is any.
template <typename RulesPtr, typename Bits>
std::optional<int> QuietMove(RulesPtr rules, const Bits& own, const Bits& moves, Random& random) {
  std::optional<int> chosen;
  int found = 0;
  for (const int cell : moves) {
    if (!rules->CompletesLine(own | Bits::Of(cell), cell) && random.Below(++found) == 0)
      chosen = cell;
  }
  return chosen;
}

// One try at a game that ends as the last of the `wanted` stones is played, and leaves `keep_clear`
// empty. No earlier move completes a line. Under gravity, few other ways give a reachable board.
template <typename RulesPtr, typename Bits>
std::optional<Stones<Bits>> PlayTowards(RulesPtr rules, const Stones<Bits>& wanted,
                                        const Bits& keep_clear, Random& random) {
  Bits below = wanted.all();
  for (int row = 1; row < rules->spec().rows; ++row) below = below | below << rules->spec().cols;

  Stones<Bits> stones;
  for (int ply = 0; !stones.all().Contains(wanted.all()); ++ply) {
    const Mark mover = MoverAt(ply);
    const Bits moves = rules->Moves(stones.all())
                           .Without(wanted.of(Opponent(mover)) | keep_clear.Without(wanted.all()));
    const Bits missing = wanted.all().Without(stones.all());
    if (missing.count() == 1 && moves.Contains(missing))
      return stones.With(mover, missing.highest());

    std::optional<int> cell;
    for (const Bits& choice : {moves & missing, moves & below, moves}) {
      if (!cell) cell = QuietMove(rules, stones.of(mover), choice, random);
    }
    if (!cell) return std::nullopt;
    stones = stones.With(mover, *cell);
  }
  return stones;
}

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

// One try at the fullest position that `winner` wins by `line` alone; or, with no line, at a
// drawn one. It starts from XXOO, shifted by two in each row, which has no run of three, and turns
// stones over until the counts fit and there is no other line.
template <typename RulesPtr, typename Bits>
std::optional<Stones<Bits>> CrowdedBoard(RulesPtr rules, const Bits& line, Mark winner,
                                         int most_steps, Random& random) {
  Bits taken = rules->board();
  if (!line.empty()) {
    for (int above = *line.begin(); rules->gravity() && (above -= rules->spec().cols) >= 0;)
      taken = taken.Without(Bits::Of(above));
    const Bits spare = rules->Uncovered(taken).Without(line);
    if (MoverAt(taken.count() - 1) != winner && !spare.empty())
      taken = taken.Without(Bits::Of(AnyCellOf(spare, random)));
  }
  Stones<Bits> stones;
  stones.of(winner) = line;
  const int shift = random.Below(4);
  for (const int cell : taken.Without(line)) {
    const auto [row, col] = rules->spec().CellAt(cell);
    stones = stones.With(MoverAt(row + (col + shift) / 2), cell);
  }
  for (int step = 0; step < most_steps; ++step) {
    const auto other = std::ranges::find_if(rules->lines(), [&](const Bits& each) {
      return each != line && (stones.x.Contains(each) || stones.o.Contains(each));
    });
    const bool none = other == rules->lines().end();
    const int lead = Lead(stones, Mark::kX);
    if (none && lead == stones.all().count() % 2) {
      const bool won = rules->HasLine(stones.of(winner));
      return won != line.empty() && IsReachable(rules, stones) ? std::optional(stones)
                                                               : std::nullopt;
    }
    const Mark from = (none ? lead > 0 : stones.x.Contains(*other)) ? Mark::kX : Mark::kO;
    const Bits choices = (none ? stones.of(from) : *other).Without(line);
    if (choices.empty()) break;
    // One step in eight is made blindly, so that the search cannot go round in circles.
    const std::optional<int> quiet = QuietMove(rules, stones.of(Opponent(from)), choices, random);
    const int cell = quiet && random.Below(8) > 0 ? *quiet : AnyCellOf(choices, random);
    stones = Without(stones, cell).With(Opponent(from), cell);
  }
  return std::nullopt;
}

}  // namespace noughts::internal
