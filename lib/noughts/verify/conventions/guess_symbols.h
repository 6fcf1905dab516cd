// The symbols and shapes that a source leaves open, each with what the source says for it.
#ifndef NOUGHTS_VERIFY_CONVENTIONS_GUESS_SYMBOLS_H_
#define NOUGHTS_VERIFY_CONVENTIONS_GUESS_SYMBOLS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/verify/conventions/guess_calls.h"
#include "noughts/verify/conventions/source.h"

namespace noughts::internal {

enum class Support : uint8_t {
  kNone,      // Numbered empty cells that nothing suggests, or marks that are the file's blanks.
  kPossible,  // The same, where the file makes a board and it is not known what that holds.
  kUsual,     // It is only what many programs use.
  kHinted,    // The checker compares something with these numbers, or it is a type's zero.
  kCompared,  // The checker compares something with it, or the file's names give it.
  kWritten,   // The file puts it on its board.
};

struct SymbolGuess {
  CellSymbols symbols;
  Support marks = Support::kUsual;
  Support empty = Support::kUsual;
  bool named = false;  // The file's names, or the user, say which mark is X's.
};

// The best supported first.
std::vector<SymbolGuess> GuessSymbols(const CheckerSource& source, const CallGuess& call);

// The shapes of the file's own boards.
Names OwnShapes(const CheckerSource& source, const CallGuess& call);

// The shapes that it could take besides those, the most usual first.
Names OtherShapes(const CheckerSource& source, const CallGuess& call);

// The keys of the file's own board, if that is a dict.
Names OwnKeys(const CheckerSource& source, const CallGuess& call);

// The symbol of a grid's empty cells, if it looks like a board; otherwise nothing.
std::string EmptyCellOf(const Slot& grid, const Game& game);

// The members of an enum that stand for X and O, if it has such.
Names MarksAmong(const Names& members);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_CONVENTIONS_GUESS_SYMBOLS_H_
