#include "noughts/census/methods.h"
#include "tests/support/support.h"
#include "tests/support/truth.h"

namespace noughts::test {
namespace {

TEST(Census, GivesTheKnownFiguresByEveryMethod) {
  for (const Truth& truth : Truths(1, 12)) {
    for (const Method method : {Method::kSweep, Method::kHash, Method::kCount}) {
      ExpectCensus(Must(TakeCensus(truth.game, {method})), truth);
    }
  }
}

TEST(Census, IsTheSameOnEveryInstructionSetAndAnyThreads) {
  ForEachInstructionSet([] {
    for (const Truth& truth : Truths(1, 16)) {
      ExpectCensus(Must(TakeCensus(truth.game, {Method::kSweep, Method::kCount})), truth);
    }
  });
  for (const Truth& truth : Truths(20, 20)) {
    for (const int threads : {1, 7}) {
      ExpectCensus(
          Must(TakeCensus(truth.game, {Method::kSweep, Method::kCount}, {.threads = threads})),
          truth);
    }
  }
}

TEST(Census, MethodsAgreeOnEverySmallShape) {
  for (const Game& game : AllGames(1, 9)) {
    EXPECT_EQ(ErrorOf(TakeCensus(game, {Method::kSweep, Method::kHash, Method::kCount})), "OK");
  }
}

TEST(Census, HasTheClassesAndOddsOfTicTacToe) {
  const Census census = Must(TakeCensus(Game()));
  EXPECT_EQ(census.totals.positions, (Tally{626, 316, 16, 4520}));
  EXPECT_EQ(census.totals.canonical, (Tally{91, 44, 3, 627}));
  EXPECT_EQ(census.random_play.x_wins, (Fraction{737, 1260}));
  EXPECT_EQ(census.random_play.o_wins, (Fraction{121, 420}));
  EXPECT_EQ(census.random_play.draws, (Fraction{8, 63}));
}

TEST(Census, NamesThePlyAtWhichMethodsDisagree) {
  const std::vector<internal::MethodResult> results = {
      {Method::kSweep, {{{1, 1}, {}}, {{9, 3}, {}}}},
      {Method::kCount, {{{1, 1}, {}}, {{9, 4}, {}}}}};
  EXPECT_THAT(ErrorOf(internal::Summarise(Game(), results)),
              AllOf(HasSubstr("disagree"), HasSubstr("ply 1")));
}

TEST(Census, RefusesWhatCannotFitAndSaysWhatWould) {
  EXPECT_THAT(ErrorOf(TakeCensus(MakeGame(6, 6, 4))), HasSubstr("at most 30 cells"));
  EXPECT_THAT(
      ErrorOf(TakeCensus(MakeGame(4, 7, 4), {Method::kSweep}, {.memory_bytes = 2ULL << 30})),
      AllOf(HasSubstr("the limit is 2G"), HasSubstr(R"(method="count")")));
  EXPECT_THAT(ErrorOf(TakeCensus(MakeGame(5, 5, 4), {Method::kHash}, {.memory_bytes = 8ULL << 30})),
              HasSubstr(R"(method="sweep")"));
  EXPECT_THAT(Must(TakeCensus(Game(), {})).methods, ElementsAre(Method::kSweep));
}

TEST(Census, ReportsProgressAndCanBeCancelled) {
  for (const Method method : {Method::kSweep, Method::kHash, Method::kCount}) {
    double last = 0;
    const auto watch = [&](std::string_view task, double done) {
      EXPECT_EQ(task, ToString(method));
      EXPECT_GE(done, last);
      last = done;
      return done < 0.02;
    };
    EXPECT_TRUE(
        absl::IsCancelled(TakeCensus(MakeGame(4, 4, 4), {method}, {.progress = watch}).status()));
    EXPECT_LT(last, 0.5);
  }
}

}  // namespace
}  // namespace noughts::test
