#ifndef NOUGHTS_VERIFY_BOARDS_GUIDED_GAMES_H_
#define NOUGHTS_VERIFY_BOARDS_GUIDED_GAMES_H_

#include <optional>

#include "noughts/base/random.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/outcome.h"

// Random games that X starts, steered to a chosen board. Under gravity few arrangements of stones
// are reachable, so boards are found by playing.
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
// empty. No earlier move completes a line.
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

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_GUIDED_GAMES_H_
