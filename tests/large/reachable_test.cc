#include <algorithm>
#include <cstdint>
#include <vector>

#include "noughts/crosscheck/builtin/verify.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Reachable, ExactlyTheCensussBoardsOf3x4) {
  uint64_t reachable = 0;
  ForEachBoard(MakeGame(3, 4, 3),
               [&](const Board& board) { reachable += board.Defects().empty() ? 1 : 0; });
  EXPECT_EQ(reachable, 111'973);
}

// Verify sorts all 43 million boards by the rule behind Defects, without making a Board of each.
TEST(Reachable, ExactlyTheCensussBoardsOf4x4) {
  const Game game = MakeGame(4, 4, 3);
  std::vector<internal::Checker> checkers = internal::BuiltInCheckers(game);
  std::erase_if(checkers, [](const internal::Checker& checker) { return checker.name != "batch"; });
  const internal::Verification result =
      Must(internal::Verify(game, checkers, {.domain = internal::Domain::kAll}));
  EXPECT_EQ(result.boards, 43'046'721);
  EXPECT_EQ(result.checkers[0].reachable.total(), 6'036'001);
  EXPECT_TRUE(result.AgreesWithCensus());
}

}  // namespace
}  // namespace noughts::test
