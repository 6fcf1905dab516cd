#include <sstream>
#include <string>
#include <tuple>

#include "noughts/noughts.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

using classic::MoveResult;
using classic::TicTacToe;

auto StateOf(const TicTacToe& game) {
  return std::tuple(game.board(), game.current_player(), game.status());
}

TicTacToe RefereeAt(const Position& position) {
  TicTacToe game(position.game());
  for (const Cell cell : position.Moves()) game.Move(game.current_player(), cell.row, cell.col);
  return game;
}

TEST(Referee, TakesEveryLegalMoveAndRefusesEveryOtherFromEveryPosition) {
  const std::vector<Position> positions = AllPositions(Game());
  ASSERT_EQ(positions.size(), 5478);
  int legal = 0;
  for (const Position& position : positions) {
    TicTacToe game = RefereeAt(position);
    const auto before = StateOf(game);
    ASSERT_EQ(game.board(), classic::ToGrid(position.ToBoard()));
    const bool over = Must(classic::GameState(game.board())) != classic::Verdict::kNone;
    const std::string mover = position.ply() % 2 == 0 ? "X" : "O";
    const std::string other = mover == "X" ? "O" : "X";
    for (int row = -1; row <= 3; ++row) {
      for (int col = -1; col <= 3; ++col) {
        for (const std::string& wrong :
             {other, std::string("x"), std::string("."), std::string()}) {
          ASSERT_EQ(game.Move(wrong, row, col), MoveResult::kInvalid);
        }
        ASSERT_EQ(game.Move(Mark::kEmpty, row, col), MoveResult::kInvalid);
        if (over || !Game().Contains({row, col}) || !std::get<0>(before)[row][col].empty()) {
          ASSERT_EQ(game.Move(mover, row, col), MoveResult::kInvalid);
          continue;
        }
        ++legal;
        TicTacToe next = game;
        classic::Grid grid = std::get<0>(before);
        grid[row][col] = mover;
        const std::string verdict(ToString(Must(classic::GameState(grid))));
        const std::string result = verdict.empty()  ? "ok"
                                   : verdict == "D" ? "draw"
                                                    : verdict + " wins";
        ASSERT_EQ(ToString(next.Move(mover, row, col)), result);
        ASSERT_EQ(next.board(), grid);
        ASSERT_EQ(ToString(next.status()), result == "ok" ? "in progress" : result);
        ASSERT_EQ(ToString(next.current_player()), other);
      }
    }
    ASSERT_EQ(StateOf(game), before);
  }
  EXPECT_EQ(legal, 16167);
}

TEST(Referee, PlaysOtherGames) {
  TicTacToe game(MakeGame(1, 4, 2, true));
  EXPECT_EQ(game.Move("X", 0, 0), MoveResult::kOk);
  EXPECT_EQ(game.Move("O", 1, 0), MoveResult::kInvalid);
  EXPECT_EQ(game.Move("O", 0, 3), MoveResult::kOk);
  EXPECT_EQ(game.Move("X", 0, 1), MoveResult::kOWins);
}

TEST(Referee, ItsEnumsPrintAsTheExerciseSpellsThem) {
  TicTacToe game;
  std::ostringstream out;
  out << game.Move("O", 0, 0) << "|" << game.current_player() << "|" << game.status();
  EXPECT_EQ(out.str(), "invalid|X|in progress");
}

}  // namespace
}  // namespace noughts::test
