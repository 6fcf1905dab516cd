#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"

namespace noughts {

// A board that a game reaches, X having started, or that follows from a set-up. It is a value: a
// move gives a new position.
class Position {
 public:
  // The start of the game.
  explicit Position(Game game) : game_(std::move(game)) {}

  // InvalidArgument, with the reasons, if no game reaches the board.
  static absl::StatusOr<Position> FromBoard(const Board& board);

  // A board with any number of stones for each side, on which that side is to move. InvalidArgument
  // if both sides have a line, or if a stone floats under gravity.
  static absl::StatusOr<Position> SetUp(const Board& board, Mark to_move);

  // Whether it comes from a set-up that no game reaches.
  bool is_set_up() const { return set_up_; }

  const Game& game() const { return game_; }

  // The number of stones.
  int ply() const { return ply_; }

  // Who has won, by the rules of its game. Never kBoth.
  Outcome outcome() const;

  // kEmpty once the game is over.
  Mark to_move() const;

  // Row by row, or under gravity from left to right; none once the game is over.
  std::vector<Cell> LegalMoves() const;

  // InvalidArgument if the cell is off the board, taken or above an empty one under gravity, or
  // if the game is over.
  absl::StatusOr<Position> Play(Cell cell) const;

  // Plays the lowest empty cell of a column, which counts from 0. It is for games with gravity.
  absl::StatusOr<Position> Drop(int col) const;

  // One legal sequence of moves that reaches this position, not always the one that was played.
  // There is none for a set-up.
  std::vector<Cell> Moves() const;

  // The position that stands for all the rotations and reflections of this one.
  Position Canonical() const;

  Board ToBoard() const;

  friend bool operator==(const Position&, const Position&) = default;

 private:
  friend struct internal::Access;
  friend Mark NextMover(const Position& position);

  using Words = std::array<uint64_t, (Game::kMaxSide * Game::kMaxSide + 63) / 64>;

  Game game_;
  Words x_{};
  Words o_{};
  int ply_ = 0;
  Outcome lines_ = Outcome::kInProgress;  // Whose line it has, if any.
  bool set_up_ = false;
  bool o_started_ = false;  // O is to move where the stones are an even number.
};

// The side to move, or once the game is over the side that would have been.
inline Mark NextMover(const Position& position) {
  return (position.ply_ % 2 == 1) == position.o_started_ ? Mark::kX : Mark::kO;
}

}  // namespace noughts
