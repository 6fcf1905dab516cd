#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/engine/outcome.h"
#include "noughts/search/watch.h"
#include "tests/support/support.h"

namespace noughts::test {

// Small enough to solve whole, and large enough for every reduction to matter.
inline std::vector<Game> GamesToSearch() {
  using Sets = std::vector<std::vector<int>>;
  std::vector<Game> games;
  for (const Rules& rules : std::vector<Rules>{
           {.rows = 4, .cols = 4, .k = 3},
           {.rows = 4, .cols = 4, .k = 4},
           {.rows = 3, .cols = 6, .k = 4},
           {.rows = 3, .cols = 4, .k = 3, .misere = true},
           {.rows = 4, .cols = 4, .k = 3, .exact = true},
           {.rows = 2, .cols = 6, .k = 3, .exact = true, .misere = true},
           {.rows = 4, .cols = 4, .k = 4, .wrap = true},
           {.rows = 2, .cols = 7, .k = 3, .wrap = true, .exact = true},
           {.rows = 3, .cols = 3, .layers = 2, .k = 3},
           {.rows = 4, .cols = 4, .shape = "XX/XX"},
           {.rows = 3, .cols = 5, .shape = "XXX/X.."},
           {.rows = 3,
            .cols = 4,
            .lines =
                Sets{{1, 2, 7}, {3, 8, 12}, {2, 4, 5, 6}, {7, 9, 10}, {2, 9, 11}, {1, 10, 12}}},
           {.rows = 4, .cols = 4, .k = 4, .gravity = true},
           {.rows = 3, .cols = 5, .k = 3, .gravity = true},
           {.rows = 4, .cols = 4, .k = 3, .gravity = true, .misere = true},
           {.rows = 3, .cols = 5, .k = 3, .gravity = true, .exact = true},
           {.rows = 3, .cols = 5, .k = 4, .gravity = true, .wrap = true},
           {.rows = 3, .cols = 4, .k = 3, .maker_breaker = true},
           {.rows = 2, .cols = 6, .k = 3, .exact = true, .maker_breaker = true},
           {.rows = 3, .cols = 4, .k = 3, .gravity = true, .maker_breaker = true}})
    games.push_back(Must(Game::FromRules(rules)));
  return games;
}

class GameTest : public testing::TestWithParam<Game> {
 protected:
  // Solves the game, and opens its table.
  Solver SolvedTable() const {
    const std::string path = folder_.path() + "/table";
    Must(Solve(GetParam(), {.save = path}));
    return Must(Solver::Open(path));
  }

 private:
  testing::ScopedTrace trace_{__FILE__, __LINE__, GetParam().ToString()};
  Folder folder_;
};

// A position in progress after that many random moves, or fewer if every move then ends the game.
// Its players pass up their wins, so that late plies are reached.
inline Position RandomPosition(const Game& game, int plies, Random& random) {
  Position position(game);
  while (position.ply() < plies) {
    std::vector<Cell> moves = position.LegalMoves();
    random.Shuffle(std::span(moves));
    const auto quiet = std::ranges::find_if(moves, [&](Cell cell) {
      return Must(position.Play(cell)).outcome() == Outcome::kInProgress;
    });
    if (quiet == moves.end()) break;
    position = Must(position.Play(*quiet));
  }
  return position;
}

// A board in progress with that many stones of either side, and either side to move.
inline Position RandomSetUp(const Game& game, int stones, Random& random) {
  const auto any_side = [&] { return random.Below(2) == 0 ? Mark::kX : Mark::kO; };
  Position position = Must(Position::SetUp(Board(game), any_side()));
  for (int tries = 0; position.ply() < stones && tries < 1000; ++tries) {
    const std::vector<Cell> moves = position.LegalMoves();
    const Position next = Must(position.Play(moves[random.Below(moves.size())]));
    position = Must(Position::SetUp(
        (next.outcome() == Outcome::kInProgress ? next : position).ToBoard(), any_side()));
  }
  return position;
}

inline std::string ProofTextOf(const Position& position,
                               const Resources& resources = {2, 1 << 28}) {
  const Folder folder;
  Must(Prove(position, {.save = folder.path() + "/proof", .best_move = false}, resources));
  return ReadFile(folder.path() + "/proof");
}

// Scores by plain minimax over Position::Play: 0, or 1 more than the cells left empty by a win.
class PlainMinimax {
 public:
  int Score(const Position& position) {
    const int empty = position.game().cells() - position.ply();
    if (const Outcome outcome = position.outcome(); outcome != Outcome::kInProgress)
      return (internal::WorthTo(NextMover(position), outcome) - 1) * (empty + 1);
    const std::string key =
        position.ToBoard().ToString() + (position.to_move() == Mark::kX ? "x" : "o");
    if (const auto found = scores_.find(key); found != scores_.end()) return found->second;
    int best = -empty;
    for (const Cell cell : position.LegalMoves())
      best = std::max(best, -Score(Must(position.Play(cell))));
    return scores_[key] = best;
  }

  int PliesToEnd(const Position& position) {
    return position.game().cells() - position.ply() - std::max(0, std::abs(Score(position)) - 1);
  }

 private:
  std::map<std::string, int> scores_;
};

struct NoLimit {
  Resources resources;
  internal::Progress progress{resources, "", 0};
  internal::Watch watch{progress, std::nullopt};
};

}  // namespace noughts::test
