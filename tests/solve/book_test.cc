#include <algorithm>
#include <string>
#include <vector>

#include "noughts/solve/solve.h"
#include "noughts/table/table_reader.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

void ExpectBook(const Game& game, Method method, int last_ply, const Solution& whole) {
  SCOPED_TRACE(game.ToString() + " by " + std::string(ToString(method)) + " to ply " +
               std::to_string(last_ply));
  const Folder folder;
  const std::string path = folder.path() + "/book";
  const Solution part = Must(Solve(game, {{method}, path, last_ply}));
  const size_t plies = std::min<size_t>(last_ply + 1, whole.plies.size());
  EXPECT_EQ(part.plies, std::vector(whole.plies.begin(), whole.plies.begin() + plies));
  EXPECT_EQ(part.census.plies,
            std::vector(whole.census.plies.begin(), whole.census.plies.begin() + plies));
  EXPECT_EQ(part.start.value, whole.start.value);
  EXPECT_EQ(part.start.BestMoves(), whole.start.BestMoves());

  const bool has_all = last_ply + 1 >= std::ssize(whole.plies) - 1;
  const int saved = Must(internal::TableReader::Open(path))->last_ply();
  EXPECT_TRUE(saved == last_ply || (has_all && saved == game.cells())) << saved;
  const std::vector<Position> positions = AllPositions(game);
  EXPECT_EQ(Must(Must(Solver::Open(path)).Values(positions)), Must(Solver(game).Values(positions)));
}

TEST(Book, HasTheFirstPliesAndGivesEveryValue) {
  for (const Rules& rules :
       {Rules{}, Rules{.k = 2}, Rules{.rows = 2, .cols = 4, .k = 2, .exact = true},
        Rules{.rows = 2, .cols = 2, .layers = 2, .k = 2}, Rules{.gravity = true},
        Rules{.rows = 3, .cols = 4, .k = 2, .gravity = true},
        Rules{.rows = 2, .cols = 4, .k = 3, .gravity = true, .misere = true}}) {
    const Game game = Must(Game::FromRules(rules));
    const Solution whole = Must(Solve(game));
    for (const Method method : {Method::kSweep, Method::kHash}) {
      for (const int last_ply : {0, 4, game.cells() - 1, game.cells()})
        ExpectBook(game, method, last_ply, whole);
    }
  }
}

TEST(Book, RefusesAPlyThatTheBoardLacks) {
  EXPECT_THAT(ErrorOf(Solve(Game(), {.up_to_ply = 10})), HasSubstr("must be 0 to 9"));
  EXPECT_THAT(ErrorOf(Solve(Game(), {.up_to_ply = -1})), HasSubstr("must be 0 to 9"));
}

// With no time to search, and no memory to solve the game, all that is known comes from the file.
TEST(Book, Version2StillOpensAndAnswersWithoutASearch) {
  const Solver book =
      Must(Solver::Open(DataFile("5x7-gravity-ply3-v2.table"), {.memory_bytes = 1 << 20}))
          .WithTimeLimit(1e-9);
  const Position start(book.game());
  const Analysis analysis = Must(book.Analyze(start));
  EXPECT_EQ(analysis.value, Outcome::kDraw);
  EXPECT_THAT(analysis.BestMoves(),
              ElementsAre(Cell{4, 1}, Cell{4, 2}, Cell{4, 3}, Cell{4, 4}, Cell{4, 5}));
  EXPECT_GE(Must(book.BestLine(start, analysis)).size(), 3);
  EXPECT_THAT(Must(book.Values(AllPositions(book.game(), {.ply = 3}))),
              testing::Each(Not(Outcome::kInProgress)));
}

}  // namespace
}  // namespace noughts::test
