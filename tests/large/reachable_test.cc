#include <cstdint>

#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Reachable, ExactlyTheCensussBoards) {
  for (const Game& game : {MakeGame(3, 4, 3), MakeGame(4, 4, 3)}) {
    uint64_t reachable = 0;
    ForEachBoard(game, [&](const Board& board) { reachable += board.Defects().empty() ? 1 : 0; });
    EXPECT_EQ(reachable, game.rows() == 3 ? 111'973 : 6'036'001);
  }
}

}  // namespace
}  // namespace noughts::test
