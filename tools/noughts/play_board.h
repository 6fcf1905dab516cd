// How `play` shows a game.
#pragma once

#include <string>

#include "noughts/noughts.h"

namespace noughts::cli {

// What a move's number names: "cell" or "column".
const char* MoveNoun(const Game& game);

// Its number, and where the board is drawn with letters, its place too: "113 (h8)".
std::string NameOfMove(const Game& game, Cell cell);

// With `numbered`, even a small board shows the numbers of its empty cells.
std::string DrawForPlay(const Board& board, bool numbered = false);

std::string Introduction(const Game& game);
std::string PlayHelp(const Game& game);

}  // namespace noughts::cli
