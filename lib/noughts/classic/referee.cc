#include "noughts/classic/classic.h"

#include <array>
#include <ostream>

#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"

namespace noughts::classic {

std::string_view ToString(MoveResult result) {
  constexpr std::array<std::string_view, 5> kNames = {"ok", "invalid", "X wins", "O wins", "draw"};
  return kNames[static_cast<size_t>(result)];
}

std::ostream& operator<<(std::ostream& out, MoveResult result) { return out << ToString(result); }

MoveResult TicTacToe::Move(Mark player, int row, int col) {
  if (player != current_player() || TryMove(position_, {row, col})) {
    return MoveResult::kInvalid;
  }
  switch (status()) {
    case Outcome::kXWins:
      return MoveResult::kXWins;
    case Outcome::kOWins:
      return MoveResult::kOWins;
    case Outcome::kDraw:
      return MoveResult::kDraw;
    default:
      return MoveResult::kOk;
  }
}

MoveResult TicTacToe::Move(std::string_view player, int row, int col) {
  if (player != noughts::ToString(current_player())) return MoveResult::kInvalid;
  return Move(current_player(), row, col);
}

Mark TicTacToe::current_player() const { return internal::MoverAt(position_.ply()); }

}  // namespace noughts::classic
