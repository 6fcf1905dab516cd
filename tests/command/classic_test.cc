#include <string>

#include "tests/support/shell.h"

namespace noughts::test {
namespace {

TEST(Gamecheck, GivesTheExercisesOutput) {
  const Folder folder;
  folder.Write("in", "OOOXOXOXO\nOXOOXOOXO\nXOXXXXOXO\n*\n");
  EXPECT_EQ(Shell("noughts gamecheck --name Ada <in", folder).out,
            ReadFile(DataFile("gamecheck.out")));
}

TEST(Gamecheck, AsksAgainAndEndsWithItsInput) {
  const Ran ran = Shell("printf 'xoq\\r\\nxo.xo....' | noughts gamecheck --name Ada");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr(">xoq\nThat is not a board."),
                             HasSubstr("GAME 7 is as follows:\nXO.\nXO.\n...\nNo winner yet.\n8="),
                             HasSubstr(">\n9====================================.\nThank you")));
}

TEST(Play, ExplainsEachBadAnswerAndAsksAgain) {
  const Ran ran = Shell("printf '%s\\n' one 0 99999999999 1 1 4 2 5 3 | noughts play");
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(
      ran.out,
      AllOf(HasSubstr(" 1 | 2 | 3\n---+---+---\n 4 | 5 | 6\n"),
            HasSubstr("Turn 1\nWhere would you like to place X (1-9)? one\nThat is not a number"),
            HasSubstr("? 0\nThat is out of range"), HasSubstr("999\nThat is out of range"),
            HasSubstr("place O (1-9)? 1\nCell 1 is taken"),
            testing::EndsWith("\nThe winner is X\n")));
}

TEST(Play, EndsWithTheResultOrWithItsInput) {
  EXPECT_THAT(Shell("printf '%s\\n' 1 2 3 5 4 6 8 7 9 | noughts play").out,
              testing::EndsWith("\nNo winner\n"));
  EXPECT_THAT(Shell("seq 7 | noughts play --misere").out, testing::EndsWith("\nThe winner is O\n"));
  const Ran cut = Shell("echo 5 | noughts play --size 4x5 --o random");
  EXPECT_EQ(cut.exit, 0);
  EXPECT_THAT(cut.out, AllOf(HasSubstr("O plays "), HasSubstr("(1-20)? \nThe input ended")));
}

TEST(Play, RandomGamesFollowTheSeed) {
  const std::string game = "noughts play --size 6 --x random --o random --seed ";
  EXPECT_EQ(Shell(game + "1").out, Shell(game + "1").out);
  EXPECT_NE(Shell(game + "1").out, Shell(game + "2").out);
  ExpectRefused("noughts play --x robot", "human");
}

TEST(Examples, Run) {
  const std::string beside = "$(dirname $(readlink $(which noughts)))/";
  EXPECT_EQ(Shell(beside + "example_test_ttt").out, "X wins\nO wins\nDraw\nNO Win, No Draw\n");
  EXPECT_THAT(Shell(beside + "example_referee").out,
              AllOf(StartsWith("O at 0, 0: invalid\nX at 3, 0: invalid\nX at 0, 0: ok\n"),
                    testing::EndsWith("X wins\nXXX\nOO.\n...\nStatus: X wins\n")));
}

}  // namespace
}  // namespace noughts::test
