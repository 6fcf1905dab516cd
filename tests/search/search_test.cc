// Each search is held to the sweep, to plain minimax, and to the other searches.

#include "noughts/search/search.h"

#include <fstream>
#include <vector>

#include "noughts/search/dfpn/prover.h"
#include "noughts/solver/solver.h"
#include "tests/search/games.h"

namespace noughts::test {
namespace {

constexpr uint64_t kMegabyte = 1 << 20;

void ExpectScore(internal::Searcher& searcher, const Position& position, int score) {
  NoLimit time;
  EXPECT_EQ(searcher.AtLeast(position, score, time.watch), true) << position.ToBoard().ToString();
  EXPECT_EQ(searcher.AtLeast(position, score + 1, time.watch), false)
      << position.ToBoard().ToString();
}

class EachGame : public GameTest {};

TEST_P(EachGame, TheSearchGivesTheValuesOfTheSolve) {
  const Game& game = GetParam();
  const Solver table = SolvedTable();
  SearchOnly searcher(game, {.threads = 2});
  Random random(14);
  for (int i = 0; i < 60; ++i) {
    const Position position = RandomPosition(game, i % game.cells(), random);
    ASSERT_EQ(searcher.Prove(position, false).value, Must(table.Value(position)))
        << position.ToBoard().ToString();
  }
}

TEST_P(EachGame, DistancesAndBestLinesAreThoseOfMinimax) {
  const Game& game = GetParam();
  const Solver solver(game);
  const auto prover = Must(internal::Prover::Create(game, 1, kMegabyte, nullptr));
  Random random(15);
  PlainMinimax minimax;
  for (int i = 0; i < 14; ++i) {
    const int empty = (game.rules().gravity ? 4 : 2) + i % 7;
    const Position position = RandomPosition(game, game.cells() - empty, random);
    if (game.cells() - position.ply() > empty + 1) continue;
    SCOPED_TRACE(position.ToBoard().ToString());
    ExpectScore(*prover, position, minimax.Score(position));

    const Analysis analysis = Must(solver.Analyze(position));
    EXPECT_EQ(analysis.plies_to_end, minimax.PliesToEnd(position));
    for (const MoveValue& move : analysis.moves)
      EXPECT_EQ(move.plies_to_end, 1 + minimax.PliesToEnd(Must(position.Play(move.cell))));
    Position end = position;
    for (const Cell cell : Must(solver.BestLine(position, analysis))) end = Must(end.Play(cell));
    EXPECT_EQ(end.outcome(), analysis.value);
    EXPECT_EQ(end.ply() - position.ply(), analysis.plies_to_end);
  }
}

TEST_P(EachGame, SetUpsHaveTheScoresOfMinimaxAndAProof) {
  const Game& game = GetParam();
  const Solver solver(game);
  const auto plain = internal::NewPlainSearch(kMegabyte);
  Random random(18);
  PlainMinimax minimax;
  for (int i = 0; i < 12; ++i) {
    const Position position = RandomSetUp(game, game.cells() - 3 - i % 5, random);
    if (game.cells() - position.ply() > 8) continue;
    SCOPED_TRACE(position.ToBoard().ToString() + std::string(ToString(position.to_move())));
    const int score = minimax.Score(position);
    ExpectScore(*plain, position, score);
    const Analysis analysis = Must(solver.Analyze(position));
    EXPECT_EQ(internal::WorthTo(position.to_move(), analysis.value), 1 + std::clamp(score, -1, 1));
    for (const MoveValue& move : analysis.moves)
      EXPECT_EQ(move.plies_to_end, 1 + minimax.PliesToEnd(Must(position.Play(move.cell))));
    const CheckedProof checked = Must(CheckProofText(ProofTextOf(position)));
    EXPECT_EQ(checked.position, position);
    EXPECT_EQ(checked.value, analysis.value);
  }
}

TEST_P(EachGame, TheBestMoveKeepsTheValue) {
  const Game& game = GetParam();
  const Solver table = SolvedTable();
  const Folder folder;
  Random random(19);
  for (int i = 0; i < 12; ++i) {
    const Position position = RandomPosition(game, i * 5 % game.cells(), random);
    ProveOptions options;
    if (game.cells() - position.ply() < 11) options.work_dir = folder.path();
    const Proved proved = Must(Prove(position, options));
    const bool lost = internal::WorthTo(position.to_move(), Must(table.Value(position))) == 0;
    ASSERT_EQ(proved.best_move.has_value(), !lost) << position.ToBoard().ToString();
    if (lost) continue;
    EXPECT_EQ(Must(table.Value(Must(position.Play(*proved.best_move)))),
              Must(table.Value(position)));
  }
}

INSTANTIATE_TEST_SUITE_P(Search, EachGame, testing::ValuesIn(GamesToSearch()));

TEST(AlphaBeta, AgreesWithProofNumbersOnEveryLayoutAndInstructionSet) {
  Random random(16);
  for (const auto& [rows, cols, k] :
       {std::array{6, 7, 4}, {7, 7, 4}, {5, 6, 4}, {7, 9, 4}, {7, 16, 5}, {9, 4, 3}}) {
    const Game game = Must(Game::FromRules({.rows = rows, .cols = cols, .k = k, .gravity = true}));
    const auto prover = Must(internal::Prover::Create(game, 1, 16 * kMegabyte, nullptr));
    for (int i = 0; i < 12; ++i) {
      const Position position = RandomPosition(game, game.cells() - 8 - i, random);
      const Analysis analysis = SearchOnly(game).Prove(position, true);
      const int sign = internal::WorthTo(position.to_move(), analysis.value) - 1;
      const int score = sign * (game.cells() - position.ply() - *analysis.plies_to_end + 1);
      ExpectScore(*prover, position, score);
      ForEachInstructionSet(
          [&] { ExpectScore(*Must(internal::NewAlphaBeta(game, 1, kMegabyte)), position, score); });
    }
  }
}

// From the tables of John Tromp.
TEST(AlphaBeta, GivesTheValuesOfSmallerBoards) {
  for (const auto& [rows, cols, value] :
       {std::tuple{4, 6, Outcome::kOWins}, {5, 5, Outcome::kDraw}, {6, 4, Outcome::kDraw}}) {
    const Game game = Must(Game::FromRules({.rows = rows, .cols = cols, .k = 4, .gravity = true}));
    for (const Resources& resources : {Resources{1, kMegabyte}, Resources{3}})
      EXPECT_EQ(SearchOnly(game, resources).Prove(Position(game), false).value, value);
  }
}

TEST(AlphaBeta, GivesThePublicScoresOfConnectFour) {
  const Game game = Must(Game::Named("connect4"));
  SearchOnly solver(game);
  for (const char* name : {"end-easy", "middle-easy", "begin-easy"}) {
    std::ifstream file(SharedFolder() + "/public/connect4/" + name);
    if (!file) GTEST_SKIP() << "no " << name;
    std::string moves;
    for (int score = 0; file >> moves >> score;) {
      const Position position = Must(ParseMoves(game, moves));
      const Analysis analysis = solver.Prove(position, true);
      const int sign = internal::WorthTo(position.to_move(), analysis.value) - 1;
      ASSERT_EQ(sign * (22 - (position.ply() + *analysis.plies_to_end + 1) / 2), score) << moves;
    }
  }
}

TEST(ProofNumbers, FinishWithASmallTableAndWithManyThreads) {
  for (const Resources& resources : {Resources{1, 1}, Resources{4, kMegabyte}}) {
    for (const auto& [game, value] :
         {std::pair(MakeGame(5, 5, 4), Outcome::kDraw), {MakeGame(5, 6, 4), Outcome::kXWins}})
      EXPECT_EQ(SearchOnly(game, resources).Prove(Position(game), false).value, value);
  }
}

TEST(ProofNumbers, FindAWinByThreesAndFoursOnTheLargestBoards) {
  for (const int side : {15, 20}) {
    const Game game = MakeGame(side, side, 5);
    // g9 and h9 are on one line, and i8 and i7 on another. They cross at i9.
    const Position position = Must(ParseMoves(game, "g9 a1 h9 a15 i8 o1 i7 o15"));
    const Analysis analysis = SearchOnly(game).Prove(position, true);
    EXPECT_EQ(analysis.value, Outcome::kXWins);
    EXPECT_EQ(analysis.plies_to_end, 5);
  }
}

TEST(ProofNumbers, FindALargePairing) {
  for (const int side : {12, 20}) {
    const CheckedProof checked =
        Must(CheckProofText(ProofTextOf(Position(MakeGame(side, side, 9)))));
    EXPECT_EQ(checked.value, Outcome::kDraw);
    EXPECT_LE(checked.steps, 4);
  }
}

TEST(SetUp, IsRefusedWhereNoBoardCouldBeSo) {
  EXPECT_THAT(ErrorOf(Position::SetUp(MakeBoard("XXX/OOO/..."), Mark::kX)), HasSubstr("both"));
  const Game falling = Must(Game::FromRules({.gravity = true}));
  EXPECT_THAT(ErrorOf(Position::SetUp(Must(ParseBoardOf(falling, "X../.../...")), Mark::kX)),
              HasSubstr("cannot set up"));
  EXPECT_FALSE(Must(Position::SetUp(MakeBoard("X../.../..."), Mark::kO)).is_set_up());
  const Position set_up = Must(Position::SetUp(MakeBoard("OO./O../..."), Mark::kO));
  EXPECT_THAT(ErrorOf(WalkTree(set_up)), HasSubstr("set-up"));
  EXPECT_EQ(RandomPlayouts(Must(Position::SetUp(MakeBoard("OO./XXO/OXX"), Mark::kO)), 5, 1).o_wins,
            5);
}

TEST(TimeLimit, LeavesOpenWhatItHasNotSettled) {
  const Game game = Must(Game::Named("gomoku"));
  const Solver solver = Solver(game).WithTimeLimit(0.2);
  EXPECT_EQ(Must(solver.Value(Position(game))), Outcome::kInProgress);
  const Analysis analysis =
      Must(solver.Analyze(Must(ParseMoves(game, "h8 h9 a1 o1 b1 o2 c1 o3 d1 o4"))));
  EXPECT_EQ(analysis.value, Outcome::kXWins);
  EXPECT_EQ(analysis.plies_to_end, 1);
  EXPECT_FALSE(analysis.settled());
  EXPECT_THAT(analysis.BestMoves(), IsEmpty());
}

TEST(Progress, CancelsASearch) {
  const Game game = Must(Game::Named("gomoku"));
  const Solver solver(game, {.progress = [](std::string_view, double) { return false; }});
  EXPECT_TRUE(absl::IsCancelled(solver.Value(Position(game)).status()));
}

}  // namespace
}  // namespace noughts::test
