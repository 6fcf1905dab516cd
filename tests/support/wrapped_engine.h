// Tic-tac-toe behind the interface of a user's engine. It needs only the installed headers.
#pragma once

#include <vector>

#include "noughts/noughts.h"

namespace noughts::test {

// With PlaysOn, it has a legal move after the game is over.
template <bool PlaysOn>
class WrappedEngine {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the interface has these names.
  void play(int move) { position_ = position_.Play({move / 3, move % 3}).value(); }
  Outcome status() const { return position_.outcome(); }
  std::vector<int> legal_moves() const {
    std::vector<int> moves;
    for (const Cell cell : position_.LegalMoves()) moves.push_back(3 * cell.row + cell.col);
    return PlaysOn && moves.empty() ? std::vector{0} : moves;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  Position position_{Game()};
};

}  // namespace noughts::test
