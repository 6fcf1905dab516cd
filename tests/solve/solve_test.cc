#include "noughts/solve/solve.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "noughts/solver/solver.h"
#include "tests/support/support.h"
#include "tests/support/truth.h"

namespace noughts::test {
namespace {

// The value, and the moves to the end, by the definition.
class Minimax {
 public:
  std::pair<Outcome, int> Of(const Position& position) {
    if (position.outcome() != Outcome::kInProgress) return {position.outcome(), 0};
    const std::string key = position.ToBoard().ToString();
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const Outcome win = position.to_move() == Mark::kX ? Outcome::kXWins : Outcome::kOWins;
    std::pair<Outcome, int> best;
    int best_score = -1000;
    for (const Cell cell : position.LegalMoves()) {
      const auto [value, plies] = Of(Must(position.Play(cell)));
      const int score = value == Outcome::kDraw ? 0 : value == win ? 100 - plies : plies - 100;
      if (score > best_score) best = {value, plies + 1};
      best_score = std::max(best_score, score);
    }
    return known_[key] = best;
  }

 private:
  std::map<std::string, std::pair<Outcome, int>> known_;
};

TEST(Solve, GivesTheKnownFigures) {
  for (const Truth& truth : Truths(1, 16)) ExpectSolution(Must(Solve(truth.game)), truth);
}

TEST(Solve, IsTheSameOnEveryInstructionSet) {
  const Truth truth = Truths(16, 16).front();
  ForEachInstructionSet(
      [&] { ExpectSolution(Must(Solve(truth.game, {}, {.threads = 3})), truth); });
}

TEST(Solve, SweepTableAndSearchAgreeWithMinimaxOnEveryPosition) {
  std::vector<Game> games = AllGames(1, 6);
  games.insert(games.end(), {Game(), MakeGame(3, 3, 3, true), MakeGame(2, 4, 3),
                             MakeGame(4, 2, 2, true), MakeGame(3, 4, 3)});
  const Folder folder;
  const std::string path = folder.path() + "/table";
  for (const Game& game : games) {
    Must(Solve(game, {.save = path}));
    const Solver plain{game};
    const Solver tabled = Must(Solver::Open(path));
    const std::vector<Position> positions = AllPositions(game);
    const std::vector<Analysis> swept = Must(plain.AnalyzeAll(positions));
    const std::vector<Analysis> read = Must(tabled.AnalyzeAll(positions));
    Minimax minimax;
    for (size_t i = 0; i < positions.size(); ++i) {
      const Outcome value = minimax.Of(positions[i]).first;
      ASSERT_EQ(swept[i].value, value) << positions[i].ToBoard().ToString();
      ASSERT_EQ(read[i].value, value) << positions[i].ToBoard().ToString();
      if (game.cells() > 9 && i % 50 != 0) continue;
      for (const MoveValue& move : Must(plain.Analyze(positions[i])).moves) {
        const auto [after, plies] = minimax.Of(Must(positions[i].Play(move.cell)));
        ASSERT_EQ(std::pair(move.value, *move.plies_to_end), std::pair(after, plies + 1))
            << positions[i].ToBoard().ToString();
      }
    }
  }
}

}  // namespace
}  // namespace noughts::test
