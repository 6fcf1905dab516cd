#include "noughts/solve/solve.h"

#include <algorithm>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/solve/methods.h"
#include "noughts/solver/solver.h"
#include "tests/support/support.h"
#include "tests/support/truth.h"

namespace noughts::test {
namespace {

TEST(LargeSolve, GivesTheKnownFigures) {
  for (const Truth& truth : Truths(17, 25)) {
    if (truth.game.cells() <= 21 || truth.game == MakeGame(5, 5, 4))
      ExpectSolution(Must(Solve(truth.game)), truth);
  }
}

TEST(LargeSolve, ALargeTableIsSmallAndHasEveryValue) {
  const Folder folder;
  const std::string path = folder.path() + "/table";
  const Game game = MakeGame(3, 7, 4);
  const Solution solution = Must(Solve(game, {.save = path}));
  EXPECT_LT(8 * ReadFile(path).size(), solution.census.totals.canonical.total() / 50);
  std::vector<Position> positions;
  for (int ply = 0; ply < game.cells(); ++ply) {
    ASSERT_EQ(ErrorOf(SamplePositions(game, {.ply = ply, .outcome = Outcome::kInProgress}, 500, 1,
                                      [&](const Position& position) {
                                        positions.push_back(position);
                                        return true;
                                      })),
              "OK");
  }
  const std::vector<Outcome> values = Must(Must(Solver::Open(path)).Values(positions));
  const std::vector<Analysis> swept = Must(internal::AnalyzeBySweep(positions, false, {}));
  EXPECT_TRUE(std::ranges::equal(values, swept, {}, {}, &Analysis::value));
}

TEST(LargeSolve, Values5x5AgreeWithTheirChildrenAndWithTheSearch) {
  const Game game = MakeGame(5, 5, 4);
  std::vector<Position> positions = {Must(Position(game).Play({2, 2}))};
  ASSERT_EQ(ErrorOf(SamplePositions(game, {.outcome = Outcome::kInProgress}, 300, 1,
                                    [&](const Position& position) {
                                      positions.push_back(position);
                                      return true;
                                    })),
            "OK");
  const size_t parents = positions.size();
  for (size_t i = 0; i < parents; ++i) {
    for (const Cell cell : positions[i].LegalMoves())
      positions.push_back(Must(positions[i].Play(cell)));
  }
  const Solver solver{game};
  const std::vector<Analysis> analyses = Must(solver.AnalyzeAll(positions));
  EXPECT_THAT(analyses[0].BestMoves(), ElementsAre(Cell{1, 1}, Cell{1, 3}, Cell{3, 1}, Cell{3, 3}));
  for (size_t i = 0, child = parents; i < parents; ++i) {
    for (const MoveValue& move : analyses[i].moves) ASSERT_EQ(move.value, analyses[child++].value);
    if (positions[i].ply() < 9) continue;
    ASSERT_EQ(Must(solver.Analyze(positions[i])).BestMoves(), analyses[i].BestMoves());
  }
}

TEST(LargeSolve, TheSearchAgreesWithTheSweepOn10000PositionsOf5x5) {
  const Game game = MakeGame(5, 5, 4);
  Random random(5);
  std::vector<Position> positions;
  for (int i = 0; positions.size() < 10'000; ++i) {
    Position position(game);
    while (position.ply() < i % 25 && position.outcome() == Outcome::kInProgress) {
      const std::vector<Cell> moves = position.LegalMoves();
      position = Must(position.Play(moves[random.Below(moves.size())]));
    }
    if (position.outcome() == Outcome::kInProgress) positions.push_back(position);
  }
  const std::vector<Analysis> swept = Must(internal::AnalyzeBySweep(positions, true, {}));
  SearchOnly solver(game);
  for (size_t i = 0; i < positions.size(); ++i) {
    const bool distance = i % 10 == 0;
    const Analysis searched = solver.Prove(positions[i], distance);
    ASSERT_EQ(searched.value, swept[i].value) << positions[i].ToBoard().ToString();
    ASSERT_TRUE(!distance || searched.plies_to_end == swept[i].plies_to_end)
        << positions[i].ToBoard().ToString();
  }
}

}  // namespace
}  // namespace noughts::test
