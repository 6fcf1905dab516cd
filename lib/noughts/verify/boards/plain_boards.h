#ifndef NOUGHTS_VERIFY_BOARDS_PLAIN_BOARDS_H_
#define NOUGHTS_VERIFY_BOARDS_PLAIN_BOARDS_H_

#include "noughts/engine/game.h"
#include "noughts/verify/boards/questions.h"

namespace noughts::internal {

// The small fixed set of reachable boards on which a checker's convention is chosen and its words
// are learnt: wins by several lines for each player, draws, and boards in progress, sparse and
// crowded. The first kFewPlainBoards have one or two of each kind.
// A checker that `needs_moves` does not get the empty board.
Questions PlainBoards(const Game& game, bool needs_moves = false);
inline constexpr size_t kFewPlainBoards = 10;

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BOARDS_PLAIN_BOARDS_H_
