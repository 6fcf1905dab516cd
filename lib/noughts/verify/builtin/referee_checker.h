#ifndef NOUGHTS_VERIFY_BUILTIN_REFEREE_CHECKER_H_
#define NOUGHTS_VERIFY_BUILTIN_REFEREE_CHECKER_H_

#include <span>

#include "noughts/engine/game.h"
#include "noughts/verify/boards/cases.h"

namespace noughts::internal {

// The `referee` checker: it plays a game to each reachable board through classic::TicTacToe, and
// gives the result of the last move. A move that the referee refuses shows as kBoth, which is wrong
// for every reachable board.
void CheckByReferee(const Game& game, const Cases& cases, std::span<Outcome> outcomes);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_BUILTIN_REFEREE_CHECKER_H_
