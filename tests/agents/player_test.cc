// Players, grades and matches, as a C++ program has them.

#include <memory>
#include <vector>

#include "tests/support/support.h"

namespace noughts::test {
namespace {

std::unique_ptr<Player> FirstFreeCell() {
  return Player::Of("first", [](const Position& position) { return position.LegalMoves()[0]; });
}

TEST(Grade, APerfectPlayerMakesNoMistake) {
  const Solver solver{Game()};
  const std::vector<Position> positions = AllPositions(Game());
  const Grades grades = Must(Grade(solver, *Must(Player::Named("perfect", solver)), positions));
  EXPECT_EQ(grades.moves.size(), 5478U);
  EXPECT_EQ(grades.counts.totals.of(MoveGrade::kOptimal), 4520U);
  EXPECT_EQ(grades.counts.totals.of(MoveGrade::kFinished), 958U);
}

TEST(Grade, NamesEachKindOfMistake) {
  std::vector<Position> positions;
  for (const char* board : {".../.../...", "X../.../...", "..O/XX./O..", "XXX/OO./..."})
    positions.push_back(Must(Position::FromBoard(MakeBoard(board))));
  const Solver solver{Game()};
  EXPECT_THAT(Must(Grade(solver, *FirstFreeCell(), positions)).moves,
              ElementsAre(MoveGrade::kOptimal, MoveGrade::kDrawToLoss, MoveGrade::kOptimal,
                          MoveGrade::kFinished));
  const auto corner = Player::Of("corner", [](const Position&) { return Cell{0, 0}; });
  EXPECT_EQ(Must(Grade(solver, *corner, positions)).moves[1], MoveGrade::kIllegal);
}

TEST(Match, AnIllegalMoveLosesTheGame) {
  const Solver solver{Game()};
  const auto outside = Player::Of("outside", [](const Position&) { return Cell{3, 0}; });
  const MatchResult result = Must(Match(solver, *FirstFreeCell(), *outside, {.rounds = 5}));
  EXPECT_EQ(result.games, (Tally{.x_wins = 5}));
  EXPECT_EQ(result.forfeits, 5U);
  EXPECT_EQ(result.problems[0].detail, "it plays at row 3, column 0: it is off the board");
}

TEST(Match, PerfectPlayersKeepTheValue) {
  const Solver solver(MakeGame(3, 4, 3));
  const auto perfect = Must(Player::Named("Perfect", solver));
  EXPECT_EQ(Must(Match(solver, *perfect, *perfect)).games, (Tally{.x_wins = 100}));
  EXPECT_EQ(Must(Player::Named("agent.py", solver)), nullptr);
  EXPECT_THAT(ErrorOf(Player::Named("perfect:2", solver)), HasSubstr("from 0 to 1"));
}

TEST(Solver, ChoosesTheFastestWin) {
  const Solver solver{Game()};
  const MoveValue move = Must(solver.ChooseMove(Must(ParseMoves(Game(), "4,3,5,7"))));
  EXPECT_EQ(move.cell, (Cell{1, 2}));
  EXPECT_EQ(move.plies_to_end, 1);
  EXPECT_TRUE(
      absl::IsInvalidArgument(solver.ChooseMove(Must(ParseMoves(Game(), "1,4,2,5,3"))).status()));
}

TEST(Prove, SavesAProofThatChecks) {
  const Folder folder;
  const Position start(MakeGame(3, 4, 3));
  const Proved proved = Must(Prove(start, {.distance = true, .save = folder.path() + "/p"}));
  EXPECT_EQ(proved.value, Outcome::kXWins);
  EXPECT_EQ(proved.plies_to_end, 7);
  const CheckedProof checked = Must(CheckProof(folder.path() + "/p"));
  EXPECT_EQ(checked.position, start);
  EXPECT_EQ(checked.steps, proved.steps);
}

}  // namespace
}  // namespace noughts::test
