#include <string>

#include "absl/strings/str_replace.h"
#include "tests/foreign/verify.h"

namespace noughts::test {
namespace {

// It takes a full first row for a full board.
constexpr const char* kFallingChecker = R"(
def winner(board):
    for r in range(3):
        for c in range(4):
            for dr, dc in (0, 1), (1, 0), (1, 1), (1, -1):
                run = [board[r + i * dr][c + i * dc] for i in range(3)
                       if r + i * dr < 3 and 0 <= c + i * dc < 4]
                if run in (['X'] * 3, ['O'] * 3):
                    return run[0]
    return None if ' ' in board[0] else 'draw'
)";

std::string UnderGravity(const std::string& target, const std::string& source,
                         const std::string& options = "") {
  return Summary(VerifySource(target, source, "--gravity --size 3x4 -k 3 " + options));
}

TEST(OtherRules, ACheckerMayRelyOnGravity) {
  EXPECT_EQ(UnderGravity("a.py", kFallingChecker), "pass, status");
  EXPECT_THAT(Summary(VerifySource("a.py", kFallingChecker, "--size 3x4 -k 3")),
              StartsWith("wrong"));
  EXPECT_THAT(UnderGravity("a.py", absl::StrReplaceAll(kFallingChecker, {{", (1, -1)", ""}})),
              StartsWith("wrong; never sees the anti-diagonals"));
}

TEST(OtherRules, TheOrderOfRowsIsNotGuessed) {
  const std::string upwards = absl::StrReplaceAll(kFallingChecker, {{"board[0]", "board[2]"}});
  EXPECT_THAT(UnderGravity("a.py", upwards), HasSubstr("--row-order bottom-up or top-down"));
  EXPECT_EQ(UnderGravity("a.py", upwards, "--row-order bottom-up"), "pass, status");
  EXPECT_THAT(UnderGravity("a.py", upwards, "--row-order top-down"), StartsWith("wrong"));
}

TEST(OtherRules, AColumnIsTheLastMove) {
  EXPECT_EQ(UnderGravity("a.js", R"(
function checkWin(board, col, player) {
  const row = board.findIndex((cells) => cells[col] !== 0);
  return [[0, 1], [1, 0], [1, 1], [1, -1]].some(([dr, dc]) => [0, 1, 2].some((back) =>
      [0, 1, 2].every((i) => board[row + (i - back) * dr]?.[col + (i - back) * dc] === player)));
})"),
            "pass, winner");
}

TEST(OtherRules, AnAgentAnswersWithAColumn) {
  const auto json = VerifySource("a.py", R"(
def choose(board, player):
    return board[0].index(' ')
)",
                                 "--agent --gravity --side x");
  EXPECT_EQ(json["outcome"], "wrong");
  EXPECT_THAT(Summary(json), AllOf(HasSubstr("lose"), testing::Not(HasSubstr("illegal"))));
}

TEST(OtherRules, AnOverlineIsToldFromAFive) {
  const std::string source = R"(
def has_won(board, player):
    return player * 5 in ''.join(board[0])
)";
  EXPECT_EQ(Summary(VerifySource("a.py", source, "--size 1x12 -k 5")), "pass, winner");
  EXPECT_THAT(Summary(VerifySource("a.py", source, "--size 1x12 -k 5 --exact")),
              AllOf(StartsWith("wrong"), HasSubstr("overline")));
}

TEST(OtherRules, ABoardMayBeAListOfLayers) {
  const std::string options = "--size 2x2x3 -k 3";
  EXPECT_EQ(Summary(VerifySource("a.py", R"(
def has_won(board, player):
    return any(board[z][y] == [player] * 3 for z in range(2) for y in range(2))
)",
                                 options)),
            "pass, winner");
  EXPECT_EQ(Summary(VerifySource("a.js", R"(
function hasWon(board, player) {
  return board.some((layer) => layer.some((row) => row.every((cell) => cell === player)));
})",
                                 options)),
            "pass, winner");
}

}  // namespace
}  // namespace noughts::test
