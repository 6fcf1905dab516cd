#include "noughts/engine/moves.h"

#include <array>
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"

namespace noughts {

using internal::Access;
using internal::AnyBits;
using internal::BitsOf;
using internal::SpecOf;

std::string_view Explain(Foul foul) {
  constexpr std::array<std::string_view, 5> kReasons = {"the game is over", "it is off the board",
                                                        "it is taken", "the column is full",
                                                        "the cell below it is empty"};
  return kReasons[static_cast<size_t>(foul)];
}

std::optional<Foul> TryMove(Position& position, Cell cell) {
  const Mark mover = position.to_move();
  if (mover == Mark::kEmpty) return Foul::kGameOver;
  if (!position.game().Contains(cell)) return Foul::kOffBoard;
  return internal::WithRules(position.game(), [&]<typename R>(R rules) -> std::optional<Foul> {
    const int index = rules->spec().IndexOf(cell);
    const auto before = Access::StonesOf<BitsOf<R>>(position);
    if (before.all().Has(index))
      return rules->gravity() && cell.row == 0 ? Foul::kColumnFull : Foul::kTaken;
    if (rules->gravity() && !rules->Moves(before.all()).Has(index)) return Foul::kFloating;
    const auto stones = before.With(mover, index);
    const int ply = position.ply() + 1;
    Access::Assign(position, stones, ply,
                   internal::OutcomeAfter(mover, rules->CompletesLine(stones, mover, index),
                                          ply == rules->cells()));
    return std::nullopt;
  });
}

int MoveNumbers(const Game& game) { return game.rules().gravity ? game.cols() : game.cells(); }

int NumberOfMove(const Game& game, Cell cell) {
  return game.rules().gravity ? cell.col : SpecOf(game).IndexOf(cell);
}

Cell MoveOfNumber(const Position& position, int number) {
  const Game& game = position.game();
  if (number < 0 || number >= MoveNumbers(game)) return {-1, -1};
  if (!game.rules().gravity) return SpecOf(game).CellAt(number);
  const AnyBits taken = Access::StonesOf<AnyBits>(position).all();
  Cell cell = {game.rows() - 1, number};
  while (cell.row > 0 && taken.Has(SpecOf(game).IndexOf(cell))) --cell.row;
  return cell;
}

}  // namespace noughts
