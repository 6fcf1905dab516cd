#include <vector>

#include "noughts/solve/longest_win.h"
#include "noughts/solve/methods.h"
#include "noughts/solve/solve.h"
#include "noughts/solver/solver.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

std::vector<Game> SmallGamesOfEachLayout() {
  std::vector<Game> games;
  for (const Game& plain : AllGames(1, 12)) {
    for (const int kind : {0, 1, 2, 3}) {
      Rules rules = plain.rules();
      rules.misere = kind % 2 == 1;
      rules.gravity = kind >= 2;
      if (plain.cells() < 10 || plain.rows() == 3) games.push_back(Must(Game::FromRules(rules)));
    }
  }
  return games;
}

TEST(Distances, TheSweepAgreesWithHashAndWithASearchOfTheLongestWin) {
  for (const Game& game : SmallGamesOfEachLayout()) {
    SCOPED_TRACE(game.ToString());
    // Solve itself holds the two methods to each other.
    Solution solution =
        Must(Solve(game, {.methods = {Method::kSweep, Method::kHash}, .distance = true}));
    for (const Method method : {Method::kSweep, Method::kHash}) {
      solution.census.methods = {method};
      const auto longest = Must(internal::FindLongestWin(solution, {}));
      ASSERT_EQ(longest.has_value(), solution.totals.wins + solution.totals.loses > 0);
      if (!longest) continue;
      const Position position = Must(Position::FromBoard(longest->position.ToBoard()));
      const Analysis searched = SearchOnly(game).Prove(position, true);
      EXPECT_EQ(searched.value, internal::WinFor(longest->winner));
      EXPECT_EQ(searched.plies_to_end, longest->plies_to_end);
    }
  }
}

TEST(Distances, ABookHasThoseOfItsOwnPlies) {
  for (const Game& game :
       {MakeGame(3, 4, 3),
        Must(Game::FromRules({.rows = 4, .cols = 5, .k = 3, .gravity = true}))}) {
    std::vector<std::vector<uint64_t>> all = Must(Solve(game, {.distance = true})).distances;
    all.resize(4);
    EXPECT_EQ(Must(Solve(game, {.up_to_ply = 3, .distance = true})).distances, all);
    EXPECT_THAT(Must(Solve(game)).distances, IsEmpty());
  }
}

TEST(Distances, ASweepGivesThoseOfAnyPosition) {
  for (const bool misere : {false, true}) {
    const Game game = MakeGame(3, 3, 3, misere);
    const std::vector<Position> positions = AllPositions(game, {.outcome = Outcome::kInProgress});
    const std::vector<Analysis> swept = Must(internal::AnalyzeBySweep(positions, true, {}));
    SearchOnly solver(game);
    for (size_t i = 0; i < positions.size(); ++i) {
      const Analysis searched = solver.Prove(positions[i], true);
      ASSERT_EQ(swept[i].value, searched.value);
      ASSERT_EQ(swept[i].plies_to_end, searched.plies_to_end);
    }
  }
}

}  // namespace
}  // namespace noughts::test
