#include <array>
#include <sstream>
#include <string>

#include "noughts/noughts.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

std::string CheckWinText(const Board& board) {
  std::ostringstream out;
  classic::CheckWin(board, out);
  return out.str();
}

TEST(Classic, GameStateNamesTheFirstLineThatCheckWinPrints) {
  int boards = 0;
  ForEachBoard(Game(), [&](const Board& board) {
    ++boards;
    const std::string text = CheckWinText(board);
    const std::string expected = text == "It is a tie.\n"     ? "D"
                                 : text == "No winner yet.\n" ? ""
                                                              : text.substr(0, 1);
    ASSERT_EQ(ToString(Must(classic::GameState(classic::ToGrid(board)))), expected) << text;
  });
  EXPECT_EQ(boards, 19683);
}

TEST(Classic, EachLineTestSeesItsOwnLineOnly) {
  const std::array tests = {classic::WinRow1, classic::WinRow2, classic::WinRow3, classic::WinCol1,
                            classic::WinCol2, classic::WinCol3, classic::WinDia1, classic::WinDia2};
  const std::array boards = {"OOO......", "...OOO...", "......OOO", "O..O..O..",
                             ".O..O..O.", "..O..O..O", "O...O...O", "..O.O.O.."};
  for (size_t test = 0; test < tests.size(); ++test) {
    for (size_t board = 0; board < boards.size(); ++board) {
      EXPECT_EQ(tests[test](MakeBoard(boards[board]), Mark::kO), test == board);
      EXPECT_FALSE(tests[test](MakeBoard(boards[board]), Mark::kX));
    }
    EXPECT_FALSE(tests[test](Board(Game()), Mark::kEmpty));
  }
}

TEST(Classic, LinesOfOtherGamesAreNamedByTheirEnds) {
  EXPECT_EQ(
      CheckWinText(MakeBoard("XXXX/XX../X...", 3)),
      "X won by row 1-3\nX won by row 2-4\nX won by column 1-9\nX won by anti-diagonal 3-9\n");
  EXPECT_EQ(CheckWinText(MakeBoard(".O../..O./...O", 3)), "O won by diagonal 2-12\n");
  EXPECT_EQ(CheckWinText(MakeBoard("...X/..X./.X../X...")), "X won by diagonal 2\n");
}

TEST(Classic, AnEmptyLineHidesNoWin) {
  EXPECT_EQ(classic::GameState(MakeBoard("OO./.../XXX")), classic::Verdict::kX);
}

TEST(Classic, RefusesAGridThatIsNoBoard) {
  EXPECT_THAT(ErrorOf(classic::GameState({{"X", "O"}, {"X"}, {"", ""}})), HasSubstr("row 1 has 1"));
  EXPECT_THAT(ErrorOf(classic::ToBoard({{"X", "O"}, {"", "q"}, {"", ""}})),
              HasSubstr("row 1, column 1 is \"q\""));
  EXPECT_FALSE(classic::ToBoard({}).ok());
}

}  // namespace
}  // namespace noughts::test
