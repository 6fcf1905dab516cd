#ifndef NOUGHTS_CLASSIC_REFEREE_H_
#define NOUGHTS_CLASSIC_REFEREE_H_

#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <utility>

#include "noughts/classic/grid.h"
#include "noughts/engine/game.h"
#include "noughts/engine/position.h"

namespace noughts::classic {

enum class MoveResult : uint8_t { kOk, kInvalid, kXWins, kOWins, kDraw };

// "ok", "invalid", "X wins", "O wins" or "draw".
std::string_view ToString(MoveResult result);
std::ostream& operator<<(std::ostream& out, MoveResult result);

// Referees one game. X starts.
class TicTacToe {
 public:
  explicit TicTacToe(Game game = Game()) : position_(std::move(game)) {}

  // Row and column count from 0. A move out of turn, off the board, on a taken cell, by an unknown
  // player or after the end is kInvalid, and changes nothing.
  MoveResult Move(Mark player, int row, int col);
  MoveResult Move(std::string_view player, int row, int col);

  Grid board() const { return ToGrid(position_.ToBoard()); }

  // Every legal move passes the turn, the last one too.
  Mark current_player() const;

  Outcome status() const { return position_.outcome(); }

  const Position& position() const { return position_; }

 private:
  Position position_;
};

}  // namespace noughts::classic

#endif  // NOUGHTS_CLASSIC_REFEREE_H_
