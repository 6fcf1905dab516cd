#pragma once

// The three classic exercises, which docs/classic.md describes.

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"
#include "noughts/engine/position.h"

namespace noughts::classic {

// A board as the exercises write it: rows of "X", "O" and "".
using Grid = std::vector<std::vector<std::string>>;

// InvalidArgument unless the grid is a rectangle of those three. `k` is as for Game::Create.
absl::StatusOr<Board> ToBoard(const Grid& grid, std::optional<int> k = std::nullopt);

Grid ToGrid(const Board& board);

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

enum class Verdict : uint8_t { kNone, kX, kO, kDraw };

// "", "X", "O" or "D".
std::string_view ToString(Verdict verdict);
std::ostream& operator<<(std::ostream& out, Verdict verdict);

// The `scalar` checker: the owner of the first line that CheckWin would print, or kDraw for a full
// board without one. It does not ask whether a game reaches the board.
Verdict GameState(const Board& board);
absl::StatusOr<Verdict> GameState(const Grid& grid);

// Classifies the exercise's four boards, and prints a message for each.
void TestTTT(std::ostream& out);

// Prints the rows, with '.' for an empty cell.
void Show(const Board& board, std::ostream& out);

// The `all-lines` checker. Prints every completed line, as in "X won by row 1", or else
// "It is a tie." or "No winner yet.".
void CheckWin(const Board& board, std::ostream& out);

// Whether `player` holds the line that LineName calls "row 1", "column 1", "diagonal 1" and so on.
// Only square boards with k equal to their side have such lines.
bool WinRow1(const Board& board, Mark player);
bool WinRow2(const Board& board, Mark player);
bool WinRow3(const Board& board, Mark player);
bool WinCol1(const Board& board, Mark player);
bool WinCol2(const Board& board, Mark player);
bool WinCol3(const Board& board, Mark player);
bool WinDia1(const Board& board, Mark player);
bool WinDia2(const Board& board, Mark player);

}  // namespace noughts::classic
