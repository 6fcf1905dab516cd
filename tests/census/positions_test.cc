#include <map>
#include <set>

#include "tests/support/support.h"

namespace noughts::test {
namespace {

std::vector<std::string> Sample(const Game& game, const PositionFilter& filter, uint64_t count,
                                uint64_t seed) {
  std::vector<std::string> boards;
  const auto keep = [&](const Position& position) {
    EXPECT_EQ(Must(Position::FromBoard(position.ToBoard())), position);
    boards.push_back(position.ToBoard().ToString());
    return true;
  };
  EXPECT_EQ(ErrorOf(SamplePositions(game, filter, count, seed, keep)), "OK");
  EXPECT_EQ(std::set(boards.begin(), boards.end()).size(), boards.size());
  return boards;
}

TEST(Positions, ComeOnceEach) {
  for (const Game& game : {Game(), MakeGame(2, 4, 2), MakeGame(1, 7, 3), MakeGame(3, 3, 1)}) {
    std::set<std::string> boards;
    for (const Position& position : AllPositions(game)) {
      ASSERT_EQ(Must(Position::FromBoard(position.ToBoard())), position);
      ASSERT_TRUE(boards.insert(position.ToBoard().ToString()).second);
    }
    EXPECT_EQ(boards.size(), Must(TakeCensus(game)).totals.positions.total());
  }
}

TEST(Positions, EveryFilterGivesTheCensusFigure) {
  for (const Game& game : {Game(), MakeGame(2, 4, 3, true)}) {
    const Census census = Must(TakeCensus(game));
    for (int ply = 0; ply < std::ssize(census.plies); ++ply) {
      for (const bool canonical : {false, true}) {
        const auto count = [&](Outcome outcome) {
          return AllPositions(game, {canonical, ply, outcome}).size();
        };
        EXPECT_EQ((Tally{count(Outcome::kXWins), count(Outcome::kOWins), count(Outcome::kDraw),
                         count(Outcome::kInProgress)}),
                  canonical ? census.plies[ply].canonical : census.plies[ply].positions);
      }
    }
  }
  EXPECT_EQ(AllPositions(MakeGame(20, 20, 5), {.canonical = true, .ply = 1}).size(), 55);
  EXPECT_THAT(ErrorOf(ForEachPosition(Game(), {.ply = 10}, nullptr)), HasSubstr("plies 0 to 9"));
}

TEST(Positions, StopWhenAsked) {
  int seen = 0;
  EXPECT_TRUE(
      ForEachPosition(MakeGame(20, 20, 5), {}, [&](const Position&) { return ++seen < 5; }).ok());
  EXPECT_EQ(seen, 5);
}

TEST(Sample, IsSeededAndHasNoRepeats) {
  const Game game = MakeGame(5, 5, 4);
  EXPECT_EQ(Sample(game, {}, 200, 3).size(), 200);
  EXPECT_EQ(Sample(game, {}, 200, 3), Sample(game, {}, 200, 3));
  EXPECT_NE(Sample(game, {}, 200, 3), Sample(game, {}, 200, 4));
  EXPECT_EQ(Sample(Game(), {.outcome = Outcome::kDraw}, 100, 1).size(), 16);
  EXPECT_EQ(Sample(MakeGame(15, 15, 5), {.ply = 40}, 10, 1).size(), 10);
}

TEST(Sample, IsUniformOverThePlies) {
  constexpr int kSize = 10000;
  const Game game = MakeGame(4, 4, 3);
  std::map<size_t, int> by_ply;
  for (const std::string& board : Sample(game, {}, kSize, 1))
    ++by_ply[16 - std::ranges::count(board, '.')];
  const Census census = Must(TakeCensus(game));
  for (size_t ply = 0; ply < census.plies.size(); ++ply) {
    const double expected =
        1.0 * kSize * census.plies[ply].positions.total() / census.totals.positions.total();
    EXPECT_NEAR(by_ply[ply], expected, 4 * std::sqrt(expected) + 1) << "ply " << ply;
  }
}

TEST(Sample, IsUniformOverAFewPositions) {
  std::map<std::string, int> times;
  for (int seed = 0; seed < 600; ++seed) {
    for (const std::string& board : Sample(Game(), {.ply = 1}, 3, seed)) ++times[board];
  }
  EXPECT_EQ(times.size(), 9);
  for (const auto& [board, count] : times) EXPECT_NEAR(count, 200, 45) << board;
}

}  // namespace
}  // namespace noughts::test
