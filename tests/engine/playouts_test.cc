#include <cmath>

#include "noughts/engine/random_games.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Playouts, AreLegalGamesWithTheRightResults) {
  const std::vector<Position> starts = {Position(Game()), Position(MakeGame(1, 1, 1)),
                                        Position(MakeGame(4, 9, 4)), Position(MakeGame(15, 15, 5)),
                                        Must(Position::FromBoard(MakeBoard("XO./.X./...")))};
  for (const Position& start : starts) {
    ForEachInstructionSet([&] {
      internal::RandomGames games(start, 7);
      games.Play();
      Tally tally;
      for (int i = 0; i < internal::RandomGames::kGames; ++i) {
        Position position = start;
        const int cols = start.game().cols();
        for (const int cell : games.MovesOf(i))
          position = Must(position.Play({cell / cols, cell % cols}));
        ASSERT_NE(position.outcome(), Outcome::kInProgress);
        tally += {position.outcome() == Outcome::kXWins, position.outcome() == Outcome::kOWins,
                  position.outcome() == Outcome::kDraw};
      }
      EXPECT_EQ(games.Count(internal::RandomGames::kGames), tally);
    });
  }
}

TEST(Playouts, MatchTheExactOdds) {
  constexpr uint64_t kGames = 400'001;
  for (const Game& game : {Game(), MakeGame(3, 3, 3, true), MakeGame(3, 6, 4)}) {
    const Tally tally = RandomPlayouts(Position(game), kGames, 1);
    const Census::Odds odds = Must(TakeCensus(game)).random_play;
    const auto expected = [](Fraction share) {
      return kGames * static_cast<double>(share.numerator) / static_cast<double>(share.denominator);
    };
    EXPECT_EQ(tally.total(), kGames);
    EXPECT_NEAR(tally.x_wins, expected(odds.x_wins), 2 * std::sqrt(kGames));
    EXPECT_NEAR(tally.o_wins, expected(odds.o_wins), 2 * std::sqrt(kGames));
  }
}

TEST(Playouts, DependOnlyOnTheSeed) {
  const Position start(MakeGame(7, 7, 5));
  const Tally tally = RandomPlayouts(start, 1000, 5);
  ForEachInstructionSet([&] { EXPECT_EQ(RandomPlayouts(start, 1000, 5), tally); });
  EXPECT_NE(RandomPlayouts(start, 1000, 6), tally);
}

TEST(Playouts, KeepTheResultOfAFinishedGame) {
  EXPECT_EQ(RandomPlayouts(Must(Position::FromBoard(MakeBoard("OOO/XX./X.."))), 10, 1).o_wins, 10);
  EXPECT_EQ(RandomPlayouts(Must(Position::FromBoard(MakeBoard("XXX/OO./..."))), 10, 1).x_wins, 10);
  EXPECT_EQ(RandomPlayouts(Must(Position::FromBoard(MakeBoard("XOX/XXO/OXO"))), 10, 1).draws, 10);
}

}  // namespace
}  // namespace noughts::test
