#include <string>
#include <tuple>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/solve/solve.h"
#include "noughts/solver/solver.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

Game FourInARow(int rows, int cols, bool misere = false) {
  return Must(
      Game::FromRules({.rows = rows, .cols = cols, .k = 4, .gravity = true, .misere = misere}));
}

// From the tables of John Tromp, Markus Böck and Christophe Steininger.
TEST(LargeGravity, GivesThePublishedCountsAndValues) {
  for (const auto& [rows, cols, positions] :
       {std::tuple(4, 7, 2'265'792'710L), std::tuple(6, 5, 1'044'334'437L),
        std::tuple(7, 4, 135'385'909L), std::tuple(8, 4, 1'104'642'469L)}) {
    const Solution solution = Must(Solve(FourInARow(rows, cols)));
    EXPECT_EQ(solution.census.totals.positions.total(), positions);
    EXPECT_EQ(solution.start.value, Outcome::kDraw);
    EXPECT_THAT(solution.census.why_no_games, HasSubstr("above 100,000,000 positions"));
  }
  EXPECT_EQ(Must(Solve(FourInARow(4, 6), {.up_to_ply = 0})).start.value, Outcome::kOWins);
}

TEST(LargeGravity, DoesNotDependOnThreadsOrVectors) {
  const Folder folder;
  const std::string path = folder.path() + "/table";
  const Solution first = Must(Solve(FourInARow(4, 7), {.save = path}, {.threads = 1}));
  const std::string bytes = ReadFile(path);
  ForEachInstructionSet([&] {
    const Solution again = Must(Solve(FourInARow(4, 7), {.save = path}, {.threads = 3}));
    EXPECT_EQ(again.census.plies, first.census.plies);
    EXPECT_EQ(again.plies, first.plies);
    EXPECT_TRUE(ReadFile(path) == bytes);
  });
}

// These boards have blocks of many tiles. The search is slow in misère, so it starts later there.
TEST(LargeGravity, TablesAgreeWithTheSearch) {
  const Folder folder;
  const std::string path = folder.path() + "/table";
  for (const Game& game : {FourInARow(4, 7), FourInARow(5, 6), FourInARow(4, 7, true)}) {
    Must(Solve(game, {.save = path}));
    const Solver table = Must(Solver::Open(path));
    SearchOnly search(game);
    Random random(3);
    for (int i = 0; i < 1000; ++i) {
      const int first_ply = game.misere() ? 16 : 4;
      Position position(game);
      while (position.ply() < first_ply + i % (game.cells() - first_ply) &&
             position.outcome() == Outcome::kInProgress) {
        const std::vector<Cell> moves = position.LegalMoves();
        position = Must(position.Play(moves[random.Below(moves.size())]));
      }
      ASSERT_EQ(Must(table.Value(position)), search.Prove(position, false).value)
          << position.ToBoard().ToString();
    }
  }
}

}  // namespace
}  // namespace noughts::test
