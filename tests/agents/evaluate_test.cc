// The exact strength of a policy, held to fractions from a plain recursion and to long matches.

#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "tests/support/support.h"

namespace noughts::test {
namespace {

// Each move's weight is its number, from 1.
std::vector<double> WeightsByNumber(const Position& position) {
  std::vector<double> weights(MoveNumbers(position.game()));
  for (size_t i = 0; i < weights.size(); ++i) weights[i] = static_cast<double>(i + 1);
  return weights;
}

// It has no symmetry, and gives some moves no weight.
std::vector<double> WeightsAtRandom(const Position& position) {
  uint64_t seed = 0;
  for (const char letter : position.ToBoard().ToString()) seed = 31 * seed + letter;
  Random random(seed);
  std::vector<double> weights(MoveNumbers(position.game()));
  for (double& weight : weights) weight = random.Below(3);
  weights[NumberOfMove(position.game(), position.LegalMoves().back())] += 0.5;
  return weights;
}

std::vector<Game> GamesToEvaluate() {
  std::vector<Game> games;
  for (const Rules& rules :
       std::vector<Rules>{{},
                          {.misere = true},
                          {.rows = 2, .cols = 4, .k = 3, .wrap = true},
                          {.rows = 1, .cols = 8, .k = 2, .exact = true},
                          {.rows = 3, .cols = 4, .k = 3, .gravity = true},
                          {.rows = 2, .cols = 2, .layers = 2, .shape = "XX/X."},
                          {.maker_breaker = true}})
    games.push_back(Must(Game::FromRules(rules)));
  return games;
}

TEST(Evaluate, GivesTheExactFiguresOfTicTacToe) {
  const Solver solver{Game()};
  const Evaluation uniform = Must(Evaluate(solver, *Must(Player::Named("random", solver))));
  EXPECT_NEAR(uniform.x.random.score(), 187. / 630, 1e-12);
  EXPECT_NEAR(uniform.x.random.win, 737. / 1260, 1e-12);
  EXPECT_NEAR(uniform.x.perfect.score(), -2645. / 3402, 1e-12);
  EXPECT_NEAR(uniform.o.perfect.score(), -75257. / 77760, 1e-12);
  EXPECT_NEAR(uniform.exploitability(), 116101. / 120960, 1e-12);
  EXPECT_EQ(uniform.x.positions + uniform.o.positions, 4520);

  const auto by_number = Player::OfPolicy("", Answers::kProbabilities, WeightsByNumber);
  const Evaluation weighted = Must(Evaluate(solver, *by_number));
  EXPECT_NEAR(weighted.o.best_response.score(), -1224. / 1225, 1e-12);
  EXPECT_NEAR(weighted.exploitability(), 96530501849127299096749. / 98666405839449494046000.,
              1e-12);

  const auto first = Player::Of("", [](const Position& at) { return at.LegalMoves()[0]; });
  const Evaluation plain = Must(Evaluate(solver, *first));
  EXPECT_NEAR(plain.x.random.score(), 29. / 48, 1e-12);
  EXPECT_NEAR(plain.o.random.score(), -11. / 135, 1e-12);
  EXPECT_EQ(plain.exploitability(), 1);
}

TEST(Evaluate, NothingExploitsPerfectPlay) {
  for (const Game& game : GamesToEvaluate()) {
    const Solver solver(game);
    const Evaluation perfect = Must(Evaluate(solver, *Must(Player::Named("perfect", solver))));
    EXPECT_NEAR(perfect.exploitability(), 0, 1e-12) << game.ToString();
    EXPECT_TRUE(perfect.x.weaknesses.empty() && perfect.o.weaknesses.empty());
  }
}

TEST(Evaluate, AgreesWithALongMatch) {
  constexpr double kRounds = 3000;
  for (const Game& game : GamesToEvaluate()) {
    const Solver solver(game);
    const auto random = Must(Player::Named("random", solver));
    const auto evenly = Player::OfPolicy("", Answers::kScores, [&](const Position& position) {
      std::vector<double> scores(MoveNumbers(game));
      for (const Cell cell : Must(solver.AnalyzeAll({&position, 1}))[0].BestMoves())
        scores[NumberOfMove(game, cell)] = 1;
      return scores;
    });
    const auto expect_near = [&](double chance, uint64_t count) {
      const double spread = std::sqrt(std::abs(chance * (1 - chance)) / kRounds);
      EXPECT_NEAR(count / kRounds, chance, 4.5 * spread + 1e-3) << game.ToString();
    };
    for (const auto& policy : {Player::OfPolicy("", Answers::kProbabilities, WeightsAtRandom),
                               Must(Player::Named("perfect:0.6", solver))}) {
      const Evaluation exact = Must(Evaluate(solver, *policy));
      const MatchResult as_o = Must(Match(solver, *random, *policy, {.rounds = 3000}));
      expect_near(exact.o.random.win, as_o.o.wins);
      expect_near(exact.o.random.loss, as_o.x.wins);
      const MatchResult as_x = Must(Match(solver, *policy, *evenly, {.rounds = 3000}));
      expect_near(exact.x.perfect.win, as_x.x.wins);
      expect_near(exact.x.perfect.loss, as_x.o.wins);
      EXPECT_LE(exact.x.best_response.score(), exact.x.perfect.score() + 1e-12);
    }
  }
}

TEST(Evaluate, AsksOnceAndShowsHowEachWeaknessIsReached) {
  for (const Game& game : GamesToEvaluate()) {
    const Solver solver(game);
    std::set<std::string> asked;
    const auto policy =
        Player::OfPolicy("", Answers::kProbabilities, [&](const Position& position) {
          EXPECT_TRUE(asked.insert(position.ToBoard().ToString()).second);
          return WeightsAtRandom(position);
        });
    const Evaluation evaluation = Must(Evaluate(solver, *policy));
    EXPECT_EQ(evaluation.x.positions + evaluation.o.positions, asked.size());
    for (const Evaluation::Weakness& weakness : evaluation.x.weaknesses) {
      Position position(game);
      for (const Cell cell : weakness.line) position = Must(position.Play(cell));
      EXPECT_EQ(position, weakness.position);
      EXPECT_EQ(weakness.best_moves, Must(solver.Analyze(position)).BestMoves());
      EXPECT_GT(weakness.cost(), 0);
      EXPECT_LE(weakness.cost(), evaluation.x.weaknesses[0].cost());
    }
  }
}

TEST(Evaluate, FindsTheOnePositionInWhichAPolicyErrs) {
  const Solver solver{Game()};
  const Position trap = Must(ParseMoves(Game(), "1,5,9"));
  const auto policy = Player::OfPolicy("", Answers::kProbabilities, [&](const Position& position) {
    std::vector<double> weights(9);
    weights[NumberOfMove(Game(), Must(solver.Analyze(position)).BestMoves()[0])] = 3;
    if (position == trap) weights[2] = 1;
    return weights;
  });
  const Evaluation evaluation = Must(Evaluate(solver, *policy));
  EXPECT_EQ(evaluation.exploitability(), 0.125);
  ASSERT_EQ(evaluation.o.weaknesses.size(), 1);
  EXPECT_EQ(evaluation.o.weaknesses[0].position, trap);
  EXPECT_EQ(evaluation.o.weaknesses[0].cost(), 0.25);
}

TEST(Evaluate, RefusesWeightsThatAreNoDistribution) {
  const Solver solver{Game()};
  const auto error = [&](Answers answers, double weight) {
    const auto policy = Player::OfPolicy("mine", answers, [&](const Position& position) {
      return std::vector<double>(9, position.ply() == 0 ? 1 : weight);
    });
    return ErrorOf(Evaluate(solver, *policy));
  };
  EXPECT_EQ(error(Answers::kProbabilities, -1), "mine: at X../.../...: the weight -1 is negative");
  EXPECT_THAT(error(Answers::kProbabilities, NAN), HasSubstr("is not a number"));
  EXPECT_THAT(error(Answers::kProbabilities, 0), HasSubstr("no legal move has any weight"));
  EXPECT_EQ(error(Answers::kProbabilities, 1e308), "OK");
  EXPECT_EQ(error(Answers::kScores, -HUGE_VAL), "OK");
  EXPECT_THAT(error(Answers::kUnsaid, 1), HasSubstr("answers=\"probabilities\""));
}

TEST(Evaluate, RefusesAGameThatDoesNotFitBeforeItAsks) {
  const auto unasked = Player::Of("", [](const Position&) {
    ADD_FAILURE();
    return Cell{};
  });
  for (const Game& game :
       {MakeGame(4, 4, 4), Must(Game::Named("connect4")), Must(Game::Named("gomoku"))})
    EXPECT_THAT(ErrorOf(Evaluate(Solver(game, {.memory_bytes = 1 << 28}), *unasked)),
                HasSubstr("match"));
}

TEST(Match, SwapsColoursWithinEachOpening) {
  const Solver solver{Game()};
  const auto perfect = Must(Player::Named("perfect", solver));
  const auto first = Player::Of("", [](const Position& at) { return at.LegalMoves()[0]; });
  std::vector<PlayedGame> games;
  const MatchResult result = Must(Match(solver, *perfect, *first,
                                        {.rounds = 4,
                                         .openings = {{{1, 1}, {0, 1}}, {{2, 2}}},
                                         .swap = true,
                                         .record = [&](const PlayedGame& game) {
                                           games.push_back(game);
                                           return absl::OkStatus();
                                         }}));
  ASSERT_EQ(games.size(), 4);
  for (size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(games[i].round, i + 1);
    EXPECT_EQ(games[i].swapped, i % 2 == 1);
    EXPECT_EQ(games[i].moves[0], (i < 2 ? Cell{1, 1} : Cell{2, 2}));
  }
  EXPECT_EQ(games[0].outcome, Outcome::kXWins);
  EXPECT_EQ(result.x.grades.totals.of(MoveGrade::kOptimal), result.x.grades.totals.moves);
  EXPECT_THAT(ErrorOf(Match(solver, *perfect, *first, {.rounds = 3, .swap = true})),
              HasSubstr("even"));
}

TEST(Match, TheIntervalOfEloHoldsTheExactLeadNineteenTimesInTwenty) {
  const Solver solver{Game()};
  const auto random = Must(Player::Named("random", solver));
  const auto policy = Must(Player::Named("perfect:0.5", solver));
  const Evaluation exact = Must(Evaluate(solver, *policy));
  for (const bool swap : {false, true}) {
    const double score =
        (1 + (exact.x.random.score() + (swap ? exact.o : exact.x).random.score()) / 2) / 2;
    const double lead = 400 * std::log10(score / (1 - score));
    int held = 0;
    for (uint64_t seed = 1; seed <= 200; ++seed) {
      const auto elo =
          Must(Match(solver, *policy, *random, {.rounds = 60, .seed = seed, .swap = swap})).elo();
      held += elo.least <= lead && lead <= elo.most ? 1 : 0;
    }
    EXPECT_GE(held, 182);
    EXPECT_LT(held, 200);
  }
}

}  // namespace
}  // namespace noughts::test
