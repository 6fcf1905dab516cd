#include "noughts/checkers/scalar.h"
#include "noughts/crosscheck/builtin/verify.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

using internal::Cases;
using internal::Checker;
using internal::Domain;
using internal::Grid;
using internal::Verification;
using internal::VerifyOptions;

using Rule = std::function<Outcome(const Grid&)>;

Checker Planted(const Rule& rule) {
  const auto check = [rule](const Cases& cases, std::span<Outcome> outcomes) {
    for (size_t i = 0; i < cases.size(); ++i) outcomes[i] = rule(cases.grid(i));
  };
  return {.name = "planted", .check = check, .one_verdict = true};
}

Verification Hold(const Game& game, const VerifyOptions& options = {},
                  const Rule& planted = nullptr, int threads = 2) {
  std::vector<Checker> checkers = internal::BuiltInCheckers(game);
  if (planted) checkers.push_back(Planted(planted));
  return Must(internal::Verify(game, checkers, options, {.threads = threads}));
}

// Walks runs by cell number. `keep` chooses which of them count.
Rule ByRuns(const std::function<bool(const Grid&, int first, int stride, bool wraps)>& keep) {
  return [keep](const Grid& grid) {
    const auto [rows, cols, k, layers] = grid.spec;
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
      const int stride = step.row * cols + step.col;
      for (int first = 0; first + (k - 1) * stride < rows * cols; ++first) {
        int run = 1;
        while (run < k && grid.marks[first + run * stride] == grid.marks[first]) ++run;
        const int last_col = first % cols + (k - 1) * step.col;
        if (run < k || !keep(grid, first, stride, last_col < 0 || last_col >= cols)) continue;
        if (grid.marks[first] == Mark::kEmpty) return Outcome::kInProgress;
        return grid.marks[first] == Mark::kX ? Outcome::kXWins : Outcome::kOWins;
      }
    }
    return std::ranges::count(grid.marks, Mark::kEmpty) == 0 ? Outcome::kDraw
                                                             : Outcome::kInProgress;
  };
}

TEST(BuiltIn, AgreeOnEveryReachableBoardAndWithTheCensus) {
  const Verification result = Hold(Game());
  EXPECT_TRUE(result.Passed());
  EXPECT_TRUE(result.exhaustive);
  EXPECT_EQ(result.boards, 5478);
  for (const auto& checker : result.checkers)
    EXPECT_EQ(checker.reachable, (Tally{626, 316, 16, 4520}));
  EXPECT_EQ(Hold(Game(), {.first = Starter::kEither}).boards, 8533);
}

TEST(BuiltIn, AgreeOnAllBoardsOnEveryInstructionSet) {
  ForEachInstructionSet([] {
    const Verification result = Hold(Game(), {.domain = Domain::kAll});
    EXPECT_TRUE(result.Passed());
    EXPECT_EQ(result.boards, 19683);
    EXPECT_TRUE(Hold(MakeGame(6, 7, 4), {.domain = Domain::kAll, .random_games = 10}).Passed());
  });
}

TEST(BuiltIn, AgreeOnEverySmallShapeWhoeverStarts) {
  for (const Game& game : AllGames(1, 6)) {
    for (const Starter first : {Starter::kX, Starter::kO, Starter::kEither}) {
      for (const Domain domain : {Domain::kReachable, Domain::kAll}) {
        EXPECT_TRUE(Hold(game, {.domain = domain, .first = first}).Passed()) << game.ToString();
      }
    }
  }
  EXPECT_TRUE(Hold(MakeGame(3, 3, 3, true)).Passed());
}

TEST(BuiltIn, AgreeOnLargeBoardsWithoutClaimingAProof) {
  for (const Game& game : {MakeGame(8, 8, 8), MakeGame(9, 9, 5), MakeGame(17, 16, 15)}) {
    const Verification result = Hold(game, {.random_games = 3});
    EXPECT_TRUE(result.Passed()) << game.ToString();
    EXPECT_FALSE(result.exhaustive);
    EXPECT_GT(result.checkers[0].reachable.x_wins, 0);
    EXPECT_GT(result.checkers[0].reachable.o_wins, 0);
  }
}

TEST(Planted, TheEmptyLineFaultMisses18Wins) {
  const Rule rule = ByRuns([](const Grid&, int, int, bool wraps) { return !wraps; });
  const Verification result = Hold(Game(), {}, rule);
  EXPECT_EQ(result.disagreements, 18);
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].checker, "planted");
  EXPECT_EQ(result.findings[0].moves->size(), 5);
  EXPECT_EQ(result.findings[0].expected, Outcome::kXWins);
  EXPECT_EQ(result.findings[0].got, Outcome::kInProgress);
  EXPECT_EQ(Hold(Game(), {}, rule, 5).findings[0].board, result.findings[0].board);
}

TEST(Planted, OneWrongBoardIsCaught) {
  const Board board = MakeBoard("XOX/.O./.X.");
  const Verification result = Hold(Game(), {}, [&](const Grid& grid) {
    return std::ranges::equal(grid.marks, board.marks()) ? Outcome::kDraw : CheckScalar(grid);
  });
  EXPECT_EQ(result.disagreements, 1);
  EXPECT_EQ(result.findings.at(0).board, board);
}

TEST(Planted, OneVerdictMustNameTheFirstLine) {
  const Rule x_first = [](const Grid& grid) {
    const Outcome outcome =
        Classify(Must(Board::Create(Game(), {grid.marks.begin(), grid.marks.end()})));
    return outcome == Outcome::kBoth ? Outcome::kXWins : outcome;
  };
  EXPECT_TRUE(Hold(Game(), {}, x_first).Passed());
  EXPECT_FALSE(Hold(Game(), {.domain = Domain::kAll}, x_first).Passed());
}

TEST(Planted, AreCaughtOnALargeBoardWithNoRandomGames) {
  const Game game = MakeGame(7, 9, 5);
  const auto caught = [&](const Rule& rule) {
    return !Hold(game, {.random_games = 0}, rule).Passed();
  };
  const auto stones = [](const Grid& grid, int first) { return grid.marks[first] != Mark::kEmpty; };
  EXPECT_FALSE(caught(ByRuns([&](const Grid& grid, int first, int, bool wraps) {
    return stones(grid, first) && !wraps;
  })));
  EXPECT_TRUE(
      caught(ByRuns([&](const Grid& grid, int first, int, bool) { return stones(grid, first); })));
  EXPECT_TRUE(caught(ByRuns([&](const Grid& grid, int first, int stride, bool wraps) {
    return stones(grid, first) && !wraps && (first != 22 || stride != 8);
  })));
  EXPECT_TRUE(
      caught([](const Grid& grid) { return internal::CheckScalar({{7, 9, 4}, grid.marks}); }));
  EXPECT_TRUE(caught([](const Grid& grid) {
    return CheckScalar(grid) == Outcome::kDraw ? Outcome::kInProgress : CheckScalar(grid);
  }));
}

TEST(Planted, AFaultThatAllShareIsCaughtByTheCensus) {
  const std::vector<Checker> checkers(2, Planted([](const Grid&) { return Outcome::kInProgress; }));
  const Verification result = Must(internal::Verify(Game(), checkers, {}));
  EXPECT_EQ(result.disagreements, 0);
  EXPECT_FALSE(result.Passed());
}

}  // namespace
}  // namespace noughts::test
