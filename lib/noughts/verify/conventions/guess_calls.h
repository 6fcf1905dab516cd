// The ways of calling a function and handing it the board that its source leaves open.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_GUESS_CALLS_H_
#define NOUGHTS_VERIFY_CONVENTIONS_GUESS_CALLS_H_

#include <string>
#include <vector>

#include "noughts/verify/conventions/convention.h"
#include "noughts/verify/conventions/source.h"

namespace noughts::internal {

struct CallGuess {
  Convention convention;  // With no shape or symbols yet.
  Slot board;             // The parameter or the variable that takes the board.

  // It rests on what a name suggests, or on an order of cells that may not be the file's. It can
  // show that a checker is right, but not that it is wrong.
  bool doubtful = false;

  // Little speaks for it, so it is doubtful too unless the checker is mostly right under it.
  bool weak = false;
};

struct CallGuesses {
  std::vector<CallGuess> usual;   // The likeliest first.
  std::vector<CallGuess> rare;    // With moves from 1, or other values for the players.
  std::vector<CallGuess> stones;  // With each player's stones apart.
};

CallGuesses GuessCalls(const CheckerSource& source);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_GUESS_CALLS_H_
