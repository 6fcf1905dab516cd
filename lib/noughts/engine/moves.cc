#include "noughts/engine/moves.h"

#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

std::string_view Explain(Foul foul) {
  if (foul == Foul::kGameOver) return "the game is over";
  return foul == Foul::kOffBoard ? "it is off the board" : "it is taken";
}

std::optional<Foul> TryMove(Position& position, Cell cell) {
  const Mark mover = position.to_move();
  if (mover == Mark::kEmpty) return Foul::kGameOver;
  if (!position.game().Contains(cell)) return Foul::kOffBoard;
  return WithRules(position.game(), [&]<typename R>(R rules) -> std::optional<Foul> {
    const int index = rules->spec().IndexOf(cell);
    const auto before = Access::StonesOf<BitsOf<R>>(position);
    if (before.all().Has(index)) return Foul::kTaken;
    const auto stones = before.With(mover, index);
    const int ply = position.ply() + 1;
    Access::Assign(
        position, stones, ply,
        OutcomeAfter(mover, rules->CompletesLine(stones.of(mover), index), ply == rules->cells()));
    return std::nullopt;
  });
}

}  // namespace noughts::internal
