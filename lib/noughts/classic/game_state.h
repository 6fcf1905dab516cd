#ifndef NOUGHTS_CLASSIC_GAME_STATE_H_
#define NOUGHTS_CLASSIC_GAME_STATE_H_

#include <cstdint>
#include <iosfwd>
#include <string_view>

#include "absl/status/statusor.h"
#include "noughts/classic/grid.h"
#include "noughts/engine/board.h"

namespace noughts::classic {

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

}  // namespace noughts::classic

#endif  // NOUGHTS_CLASSIC_GAME_STATE_H_
