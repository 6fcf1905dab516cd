#ifndef NOUGHTS_CLASSIC_CHECK_WIN_H_
#define NOUGHTS_CLASSIC_CHECK_WIN_H_

#include <iosfwd>

#include "noughts/engine/board.h"

namespace noughts::classic {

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

#endif  // NOUGHTS_CLASSIC_CHECK_WIN_H_
