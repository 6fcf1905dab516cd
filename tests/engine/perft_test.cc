#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Perft, WalksTicTacToe) {
  const Perft perft = Must(WalkTree(Position(Game())));
  EXPECT_EQ(perft.tree, (TreeSize{549946, 255168}));
  ASSERT_EQ(perft.moves.size(), 9);
  EXPECT_EQ(perft.moves[0].tree.games, 27732);
  EXPECT_EQ(perft.moves[1].tree.games, 29592);
  EXPECT_EQ(perft.moves[4].tree.games, 25872);
}

TEST(Perft, StopsAtItsDepth) {
  EXPECT_EQ(Must(WalkTree(Position(Game()), 0)).tree, (TreeSize{1, 0}));
  EXPECT_EQ(Must(WalkTree(Position(MakeGame(20, 20, 5)), 2)).tree.nodes, 1 + 400 + 400 * 399);
  EXPECT_THAT(ErrorOf(WalkTree(Position(Game()), -1)), HasSubstr("negative"));
}

TEST(Perft, CountsTheGamesOfTheCensusOnAnyThreads) {
  const Game game = MakeGame(2, 5, 3);
  for (const int threads : {1, 3}) {
    EXPECT_EQ(Must(WalkTree(Position(game), std::nullopt, {.threads = threads})).tree.games,
              Must(TakeCensus(game)).totals.games.total());
  }
}

TEST(Perft, RefusesATreeThatItCouldNotFinish) {
  EXPECT_THAT(ErrorOf(WalkTree(Position(MakeGame(5, 5, 4)))), HasSubstr("depth of at most 9"));
}

}  // namespace
}  // namespace noughts::test
