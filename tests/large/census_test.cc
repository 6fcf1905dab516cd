// Too slow under the sanitizers, and so kept apart.

#include "tests/support/support.h"
#include "tests/support/truth.h"

namespace noughts::test {
namespace {

TEST(LargeCensus, SweepAndCountGiveTheKnownFigures) {
  for (const Truth& truth : Truths(21, 25)) {
    // Counting takes the same long time for every k.
    std::vector<Method> methods = {Method::kSweep};
    if (truth.game.cells() < 24 || (truth.game.k() == 4 && !truth.game.misere()))
      methods.push_back(Method::kCount);
    ExpectCensus(Must(TakeCensus(truth.game, methods)), truth);
  }
}

TEST(LargeCensus, HashGivesTheKnownFigures) {
  for (const Truth& truth : Truths(13, 16)) {
    if (!truth.game.misere() && truth.game.k() == 3)
      ExpectCensus(Must(TakeCensus(truth.game, {Method::kHash})), truth);
  }
}

TEST(LargeCensus, CountReaches4x7) {
  const Truth truth = Truths(28, 28).front();
  ExpectCensus(Must(TakeCensus(truth.game, {Method::kCount}, {.memory_bytes = 2ULL << 30})), truth);
}

TEST(LargeCensus, SweepAndCountAgreeOnEveryShape) {
  for (const Game& game : AllGames(10, 20)) {
    EXPECT_EQ(ErrorOf(TakeCensus(game, {Method::kSweep, Method::kCount})), "OK");
  }
}

TEST(LargeCensus, IsTheSameOnEveryInstructionSet) {
  ForEachInstructionSet([] {
    for (const Game& game : {MakeGame(3, 7, 4), MakeGame(5, 5, 2)}) {
      EXPECT_EQ(ErrorOf(TakeCensus(game, {Method::kSweep, Method::kCount}, {.threads = 3})), "OK");
    }
  });
}

}  // namespace
}  // namespace noughts::test
