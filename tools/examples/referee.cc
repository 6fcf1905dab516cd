// Plays a short game through the referee, with two illegal moves on the way.

#include <iostream>

#include "noughts/noughts.h"

int main() {
  noughts::classic::TicTacToe game;
  const auto move = [&](const char* player, int row, int col) {
    std::cout << player << " at " << row << ", " << col << ": " << game.Move(player, row, col)
              << '\n';
  };
  move("O", 0, 0);  // Out of turn.
  move("X", 3, 0);  // Off the board.
  move("X", 0, 0);
  move("O", 1, 0);
  move("X", 0, 1);
  move("O", 1, 1);
  move("X", 0, 2);
  noughts::classic::Show(game.position().ToBoard(), std::cout);
  std::cout << "Status: " << game.status() << '\n';
}
