#include "noughts/census/endings.h"

#include <map>

#include "gtest/gtest.h"
#include "noughts/census/methods.h"
#include "noughts/census/paths.h"
#include "noughts/engine/game_rules.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Endings, AreThoseOfEveryLastMove) {
  std::vector<Game> games = AllGames(1, 8);
  games.insert(games.end(),
               {Game(), MakeGame(3, 3, 2, true), MakeGame(1, 17, 1), MakeGame(2, 9, 1)});
  for (const Game& game : games) {
    std::map<std::array<int, 4>, absl::uint128> expected;
    for (const Position& position : AllPositions(game, {.outcome = Outcome::kInProgress})) {
      for (const Cell cell : position.LegalMoves()) {
        for (const Line& line : CompletedLines(Must(position.Play(cell)).ToBoard())) {
          expected[{line.first.row, line.first.col, line.last.row, line.last.col}] +=
              internal::OrdersOfStones(position.ply());
        }
      }
    }
    auto set = internal::RulesOf(game).sets().begin();
    for (const internal::Ending& ending : Must(internal::CountEndings(game, {}))) {
      const Cell first = internal::SpecOf(game).CellAt(set->cells.front());
      const Cell last = internal::SpecOf(game).CellAt((set++)->cells.back());
      EXPECT_EQ(ending.games, (expected[{first.row, first.col, last.row, last.col}]))
          << game.ToString();
    }
  }
}

// With k as long as the board's only row, or two rows, no move completes two lines.
TEST(Endings, AddUpToTheCensusWhereLinesDoNotCross) {
  const Game game = MakeGame(2, 9, 9);
  const Census census = Must(TakeCensus(game));
  const std::vector<internal::Ending> endings = Must(internal::CountEndings(game, {.threads = 3}));
  ASSERT_EQ(endings.size(), 2);
  EXPECT_EQ(endings[0].games + endings[1].games,
            census.totals.games.x_wins + census.totals.games.o_wins);
  EXPECT_EQ(endings[0].random_play, (Fraction{1, 48620}));  // X draws 9 cells of 18.
}

}  // namespace
}  // namespace noughts::test
