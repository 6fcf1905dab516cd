#include "noughts/solve/solve.h"

#include <algorithm>
#include <vector>

#include "noughts/solve/solver.h"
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

}  // namespace
}  // namespace noughts::test
