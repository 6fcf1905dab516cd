#ifndef NOUGHTS_NOTATION_ALPHABET_H_
#define NOUGHTS_NOTATION_ALPHABET_H_

#include <span>
#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/notation/board_text.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {

// What tokens mean. In every alphabet, the blanks are empty cells.
struct Alphabet {
  Token x = kLetterX;
  Token o = kLetterO;
  // The number for an empty cell. With letters: if this is 0, so is 0, and cells that show their
  // own number count from 0; otherwise 0 is O, and they count from 1.
  Token empty = kBlank;

  bool letters() const { return x == kLetterX; }

  // Gives the number of the first cell that it cannot read, from 0, or else the number of cells.
  size_t Decode(const RawBoard& board, std::vector<Mark>& marks) const;

  // The value of --symbols that says the same.
  std::string ToString() const;
};

// All that are tried, the most usual first.
std::span<const Alphabet> Alphabets();

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_ALPHABET_H_
