#include <set>

#include "tests/support/support.h"

namespace noughts::test {
namespace {

Position Replay(const Game& game, const std::vector<Cell>& moves) {
  Position position(game);
  for (const Cell cell : moves) position = Must(position.Play(cell));
  return position;
}

// Every board that legal moves reach, by plain search.
void Explore(const Position& position, std::set<std::string>& seen) {
  if (!seen.insert(position.ToBoard().ToString()).second) return;
  for (const Cell cell : position.LegalMoves()) Explore(Must(position.Play(cell)), seen);
}

TEST(Game, ChoosesAndChecksItsParameters) {
  EXPECT_EQ(Must(Game::Create(4, 7)).k(), 4);
  EXPECT_EQ(Must(Game::Create(20, 20)).k(), 5);
  EXPECT_EQ(Must(Game::Create(1, 20, 20)).k(), 20);
  EXPECT_THAT(ErrorOf(Game::Create(0, 3)), HasSubstr("1 to 20"));
  EXPECT_THAT(ErrorOf(Game::Create(3, 21)), HasSubstr("1 to 20"));
  EXPECT_THAT(ErrorOf(Game::Create(3, 4, 5)), HasSubstr("k must be 1 to 4"));
  EXPECT_THAT(ErrorOf(Game::Create(3, 4, 0)), HasSubstr("k must be 1 to 4"));
  EXPECT_THAT(ErrorOf(Board::Create(Game(), {Mark::kX})), HasSubstr("9 cells, not 1"));
}

TEST(Position, RefusesIllegalMoves) {
  const Position one = Replay(Game(), {{1, 1}});
  EXPECT_THAT(ErrorOf(one.Play({1, 1})), HasSubstr("taken"));
  EXPECT_THAT(ErrorOf(one.Play({-1, 0})), HasSubstr("off the board"));
  EXPECT_THAT(ErrorOf(one.Play({0, 3})), HasSubstr("off the board"));
  const Position won = Must(Position::FromBoard(MakeBoard("XXX/OO./...")));
  EXPECT_THAT(ErrorOf(won.Play({2, 2})), HasSubstr("over"));
  EXPECT_THAT(won.LegalMoves(), IsEmpty());
  EXPECT_EQ(won.to_move(), Mark::kEmpty);
}

TEST(Position, MisereGivesTheGameToTheOtherPlayer) {
  EXPECT_EQ(Must(Position::FromBoard(MakeBoard("XXX/OO./...", 3, true))).outcome(),
            Outcome::kOWins);
}

TEST(Position, WinsAcrossTheWordsOfALargeBoard) {
  for (const int side : {8, 9, 16, 17, 20}) {
    Position position(MakeGame(side, side, side));
    for (int i = 0; i < side; ++i) {
      ASSERT_EQ(position.outcome(), Outcome::kInProgress);
      position = Must(position.Play({i, i}));
      if (i + 1 < side) position = Must(position.Play({i, i + 1}));
    }
    EXPECT_EQ(position.outcome(), Outcome::kXWins);
    EXPECT_EQ(Replay(position.game(), position.Moves()), position);
  }
}

TEST(Position, EveryImageHasTheSameCanonicalForm) {
  const auto canonical = [](const std::string& text) {
    return Must(Position::FromBoard(MakeBoard(text, 3))).Canonical().ToBoard().ToString();
  };
  for (const char* image : {"XO./.../...", "X../O../...", ".OX/.../...", "..X/..O/...",
                            ".../.../XO.", ".../O../X..", ".../.../.OX", ".../..O/..X"}) {
    EXPECT_EQ(canonical(image), "XO./.../...");
  }
  EXPECT_EQ(canonical("..../..../..OX"), "XO../..../....");
  EXPECT_EQ(canonical("X.../O.../...."), "X.../O.../....");
}

TEST(Reachability, AgreesWithASearchOnEveryBoard) {
  for (const Game& game :
       {Game(), MakeGame(3, 3, 2), MakeGame(2, 4, 3), MakeGame(1, 8, 2), MakeGame(2, 2, 1)}) {
    std::set<std::string> reached;
    Explore(Position(game), reached);
    ForEachBoard(game, [&](const Board& board) {
      std::string mirror = board.ToString();
      for (char& c : mirror) c = c == 'X' || c == 'O' ? static_cast<char>('X' + 'O' - c) : c;
      const bool by_x = reached.contains(board.ToString());
      ASSERT_EQ(board.Defects().empty(), by_x) << board.ToString();
      ASSERT_EQ(board.Defects(Starter::kO).empty(), reached.contains(mirror)) << board.ToString();
      ASSERT_EQ(board.Defects(Starter::kEither).empty(), by_x || reached.contains(mirror));
      if (by_x) {
        ASSERT_EQ(Replay(game, Must(Position::FromBoard(board)).Moves()).ToBoard(), board);
      }
    });
  }
}

TEST(Reachability, GivesItsReasons) {
  EXPECT_THAT(MakeBoard("XX./.../...").Defects(), ElementsAre(Defect::kTooManyX));
  EXPECT_THAT(MakeBoard("O../.../...").Defects(), ElementsAre(Defect::kTooManyO));
  EXPECT_THAT(MakeBoard("XXX/OOO/...").Defects(), ElementsAre(Defect::kBothHaveLine));
  EXPECT_THAT(MakeBoard("XXX/OO./O..").Defects(), ElementsAre(Defect::kPlayAfterWin));
  EXPECT_THAT(MakeBoard("XXX..O/O.O..O/XXX.OO", 3).Defects(),
              ::testing::Contains(Defect::kNoSingleMove));
  EXPECT_THAT(ErrorOf(Position::FromBoard(MakeBoard("XX./.../..."))), HasSubstr("too many X"));
}

}  // namespace
}  // namespace noughts::test
