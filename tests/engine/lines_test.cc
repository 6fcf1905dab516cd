#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Classify, ReadsTheLinesAlone) {
  EXPECT_EQ(Classify(MakeBoard(".../XXX/OO.")), Outcome::kXWins);
  EXPECT_EQ(Classify(MakeBoard("XOO/XOX/XXO")), Outcome::kXWins);
  EXPECT_EQ(Classify(MakeBoard("OOO/.../...")), Outcome::kOWins);
  EXPECT_EQ(Classify(MakeBoard("OOO/.../...", 3, true)), Outcome::kXWins);
  EXPECT_EQ(Classify(MakeBoard("XXX/OOO/...")), Outcome::kBoth);
  EXPECT_EQ(Classify(MakeBoard("XOX/XXO/OXO")), Outcome::kDraw);
  EXPECT_EQ(Classify(MakeBoard(".OXX/XO../..../....", 3)), Outcome::kInProgress);
  EXPECT_EQ(Classify(MakeBoard("XXXXXX/OO.OOO", 5)), Outcome::kXWins);
}

TEST(CompletedLines, ComeByDirectionAndThenByFirstCell) {
  EXPECT_THAT(CompletedLines(MakeBoard("OXO/OXO/OXO")),
              ElementsAre(Line{Mark::kO, Direction::kColumn, {0, 0}, {2, 0}},
                          Line{Mark::kX, Direction::kColumn, {0, 1}, {2, 1}},
                          Line{Mark::kO, Direction::kColumn, {0, 2}, {2, 2}}));
  EXPECT_THAT(CompletedLines(MakeBoard("XXXX/..X./.X..", 3)),
              ElementsAre(Line{Mark::kX, Direction::kRow, {0, 0}, {0, 2}},
                          Line{Mark::kX, Direction::kRow, {0, 1}, {0, 3}},
                          Line{Mark::kX, Direction::kAntiDiagonal, {0, 3}, {2, 1}}));
  EXPECT_EQ(CompletedLines(MakeBoard("X./..", 1)).size(), 1);
}

}  // namespace
}  // namespace noughts::test
