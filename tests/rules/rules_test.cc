#include <vector>

#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Rules, NamedGamesHaveTheirRulesAndSymmetries) {
  EXPECT_EQ(Must(Game::Named("Tic Tac Toe")), Game());
  EXPECT_EQ(Must(Game::Named("connect4")).ToString(), "6x7, k=4, gravity");
  EXPECT_EQ(Must(Game::Named("connect4")).symmetries(), 2);
  EXPECT_EQ(Must(Game::Named("gomoku")), MakeGame(15, 15, 5));
  EXPECT_EQ(Must(Game::Named("qubic")).symmetries(), 48);
  EXPECT_EQ(Must(Game::FromRules({.rows = 4, .cols = 4, .wrap = true})).symmetries(), 8);
  EXPECT_THAT(ErrorOf(Game::Named("chess")), HasSubstr("connect4"));
}

TEST(Rules, BadOnesAreRefusedWithTheCause) {
  using Sets = std::vector<std::vector<int>>;
  const auto error = [](const Rules& rules) { return ErrorOf(Game::FromRules(rules)); };
  EXPECT_THAT(error({.rows = 8, .cols = 8, .layers = 8}), HasSubstr("the limit is 400"));
  EXPECT_THAT(error({.k = 3, .shape = "XX"}), HasSubstr("give only one"));
  EXPECT_THAT(error({.shape = "XXXX"}), HasSubstr("does not fit"));
  EXPECT_THAT(error({.shape = "../.."}), HasSubstr("shape"));
  EXPECT_THAT(error({.lines = Sets{{1, 10}}}), HasSubstr("10"));
  EXPECT_THAT(error({.lines = Sets{{1, 2, 1}}}), HasSubstr("cell 1 is repeated"));
  EXPECT_THAT(error({.lines = Sets(5000, {1, 2})}), HasSubstr("limit"));
  EXPECT_THAT(error({.layers = 3, .gravity = true}), HasSubstr("one layer"));
}

// OEIS A212693.
TEST(Rules, ConnectFourHasItsPublishedOpening) {
  const Game game = Must(Game::Named("connect4"));
  std::vector<size_t> positions;
  for (int ply = 0; ply <= 7; ++ply) positions.push_back(AllPositions(game, {.ply = ply}).size());
  EXPECT_THAT(positions, ElementsAre(1, 7, 49, 238, 1120, 4263, 16422, 54859));
}

TEST(Rules, MovesAreReadAsCellsColumnsOrCoordinates) {
  const Game connect4 = Must(Game::Named("connect4"));
  const Position columns = Must(ParseMoves(connect4, "4453"));
  EXPECT_THAT(columns.ToBoard().ToString(), testing::EndsWith("/...O.../..OXX.."));
  EXPECT_EQ(Must(ParseMoves(connect4, "4, 4, 5, 3")), columns);
  EXPECT_EQ(Must(ParseMoves(connect4, "d1 D2 e1c1")), columns);
  EXPECT_EQ(Must(ParseMoves(Game(), "5,1,9")).ToBoard().ToString(), "O../.X./..X");
  EXPECT_EQ(Must(ParseMoves(Game(), "a1,c3")).ToBoard().ToString(), "..O/.../X..");
  EXPECT_THAT(ErrorOf(ParseMoves(connect4, "4444444")),
              AllOf(StartsWith("move 7"), HasSubstr("full")));
  EXPECT_THAT(ErrorOf(ParseMoves(connect4, "d2")), HasSubstr("is illegal"));
  EXPECT_THAT(ErrorOf(ParseMoves(Game(), "5,?")), StartsWith("move 2, '?', is not a cell"));
}

TEST(Rules, AFileOfBoardsIsReadWholeOrRefusedAtItsLine) {
  const Folder folder;
  const Game cube = Must(Game::FromRules({.rows = 2, .cols = 2, .layers = 2}));
  const std::vector<Board> boards =
      Must(ReadBoards(folder.Write("cubes.csv", "id,board\n1,X./..//../.O\n2,XO......\n"), cube));
  ASSERT_EQ(boards.size(), 2);
  EXPECT_EQ(boards[1].ToString(), "XO/..//../..");
  EXPECT_THAT(
      ErrorOf(ReadBoards(folder.Write("bad.txt", "XO./.../...\nX../.../...\nX?./.../...\n"))),
      HasSubstr("bad.txt:3: "));
}

}  // namespace
}  // namespace noughts::test
