// What is on a board, whether or not a game reaches it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/engine/board.h"
#include "noughts/engine/game.h"

namespace noughts {

// k stones of one player. A run of k + 1 is two lines; with k=1 each stone is one row.
// Of a shape or a listed set, `first` and `last` are the lowest and the highest cell.
struct Line {
  Mark player;
  Direction direction;
  Cell first;
  Cell last;

  friend bool operator==(const Line&, const Line&) = default;
};

// The outcome that the board's lines give, by the rules of its game.
Outcome Classify(const Board& board);

// Every line that counts, of both players, by direction and then by first cell.
std::vector<Line> CompletedLines(const Board& board);

// On a square board with k equal to its side: "row 1", "column 3", "diagonal 1" (from the top left)
// or "diagonal 2". Elsewhere by the first and last cell, from 1: "row 2-4" or "anti-diagonal 3-9",
// and for Direction::kOther "line 1-27".
std::string LineName(const Game& game, const Line& line);

}  // namespace noughts
