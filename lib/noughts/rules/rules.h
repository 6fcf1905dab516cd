#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace noughts {

// Rows count from the top and columns from the left, both from 0. On a board of several layers the
// rows count on through them: with 3 rows to a layer, row 3 is the top row of the second.
struct Cell {
  int row = 0;
  int col = 0;

  friend bool operator==(Cell, Cell) = default;
};

// A diagonal runs down to the right, and an anti-diagonal down to the left. kOther is for a line
// through several layers, a shape, or a set from a list.
enum class Direction : uint8_t { kRow, kColumn, kDiagonal, kAntiDiagonal, kOther };

// What a cell holds; kX and kO also name the players.
enum class Mark : uint8_t { kEmpty, kX, kO };

// kBoth is for arbitrary boards on which both players have a line. No game reaches one.
enum class Outcome : uint8_t { kInProgress, kXWins, kOWins, kBoth, kDraw };

// What each way of ending a game comes to. A player whose line gives kInProgress plays on.
struct Endings {
  Outcome x_line = Outcome::kXWins;
  Outcome o_line = Outcome::kOWins;
  Outcome full_board = Outcome::kDraw;
};

// A game as its players would describe it, for Game::FromRules. The default is tic-tac-toe.
struct Rules {
  // Each side is 1 to 20, and there are at most 400 cells.
  int rows = 3;
  int cols = 3;
  int layers = 1;

  // What wins: at most one of these three. By default k is the shortest side, and at most 5,
  // or under gravity 4.
  std::optional<int> k = std::nullopt;
  // A picture such as "XX/X.", which may be turned, mirrored and put anywhere.
  std::optional<std::string> shape = std::nullopt;
  // Sets of cell numbers. Cells count from 1, row by row and then layer by layer.
  std::optional<std::vector<std::vector<int>>> lines = std::nullopt;

  bool gravity = false;        // A stone falls to the lowest empty cell of its column.
  bool wrap = false;           // A line may leave by one edge and come back at the opposite one.
  bool exact = false;          // A run of more than k does not win.
  bool misere = false;         // Whoever completes a line loses.
  bool maker_breaker = false;  // Only X's lines count, and O wins a full board without one.
};

}  // namespace noughts
