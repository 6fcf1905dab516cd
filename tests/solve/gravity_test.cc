#include <string>
#include <vector>

#include "noughts/solve/methods.h"
#include "noughts/solve/solve.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

Game Falling(int rows, int cols, int k, bool misere = false) {
  return Must(
      Game::FromRules({.rows = rows, .cols = cols, .k = k, .gravity = true, .misere = misere}));
}

// Solve fails unless the two methods agree on every ply, and on the first moves.
TEST(GravitySweep, AgreesWithHashOnEverySmallGame) {
  const Folder folder;
  const std::string path = folder.path() + "/table";
  for (const Game& free : AllGames(1, 10)) {
    for (const bool misere : {false, true}) {
      const Game game = Falling(free.rows(), free.cols(), free.k(), misere);
      SCOPED_TRACE(game.ToString());
      ASSERT_EQ(ErrorOf(Solve(game, {{Method::kSweep, Method::kHash}, path})), "OK");
      const std::vector<Position> positions = AllPositions(game);
      ASSERT_EQ(Must(Must(Solver::Open(path)).Values(positions)),
                Must(Solver(game).Values(positions)));
    }
  }
}

TEST(GravitySweep, TakesTallBoardsAndThoseOf64Cells) {
  for (const Game& game : {Falling(20, 1, 3), Falling(20, 3, 2), Falling(16, 4, 2, true)})
    EXPECT_EQ(ErrorOf(Solve(game, {{Method::kSweep, Method::kHash}})), "OK") << game.ToString();
}

TEST(GravitySweep, IsTheDefaultWhereItHolds) {
  EXPECT_THAT(Must(TakeCensus(Falling(3, 3, 3))).methods, ElementsAre(Method::kSweep));
  const Game wrapped = Must(Game::FromRules({.gravity = true, .wrap = true}));
  EXPECT_THAT(Must(TakeCensus(wrapped)).methods, ElementsAre(Method::kHash));
  EXPECT_THAT(ErrorOf(TakeCensus(wrapped, {Method::kSweep})), HasSubstr(R"(method="hash")"));
}

TEST(GravitySweep, RefusesABoardPastItsLimits) {
  EXPECT_THAT(ErrorOf(TakeCensus(Falling(8, 8, 4))),
              HasSubstr("patterns of one half of the board"));
  EXPECT_THAT(ErrorOf(TakeCensus(Falling(17, 3, 4))), HasSubstr("patterns of the middle column"));
  EXPECT_THAT(ErrorOf(TakeCensus(Falling(9, 8, 2))), HasSubstr("at most 64 cells"));
}

TEST(GravitySweep, SaysWhyItHasNoGames) {
  const Census census =
      Must(TakeCensus(Falling(5, 5, 4), {Method::kSweep}, {.memory_bytes = 200 << 20}));
  EXPECT_EQ(census.totals.positions.total(), 69763700);
  EXPECT_EQ(census.totals.games.total(), 0);
  EXPECT_EQ(census.random_play.draws.denominator, 0);
  EXPECT_THAT(census.why_no_games, HasSubstr("but the limit is 200M"));
}

TEST(GravitySweep, AnswersForSinglePositionsAsTheSearchDoes) {
  for (const bool misere : {false, true}) {
    const Game game =
        Must(Game::FromRules({.rows = 3, .cols = 4, .k = 3, .gravity = true, .misere = misere}));
    const std::vector<Position> positions = AllPositions(game, {.outcome = Outcome::kInProgress});
    const std::vector<Analysis> swept = Must(internal::AnalyzeBySweep(positions, true, {}));
    SearchOnly search(game);
    for (size_t i = 0; i < positions.size(); ++i) {
      const Analysis searched = search.Prove(positions[i], true);
      ASSERT_EQ(swept[i].value, searched.value) << positions[i].ToBoard().ToString();
      ASSERT_EQ(swept[i].plies_to_end, searched.plies_to_end) << positions[i].ToBoard().ToString();
    }
  }
}

}  // namespace
}  // namespace noughts::test
