#include "noughts/solve/methods.h"

#include <algorithm>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/table/table_file.h"

namespace noughts::internal {
namespace {

// Finds scores from those of the next ply.
class Minimax {
 public:
  Minimax(const Game& game, const PositionLists& lists)
      : game_(game),
        rules_(SmallRules(game)),
        symmetries_(SymmetriesOf<Bitboard<1>>(game)),
        lists_(lists),
        line_wins_(RulesOf(game).Has(kLineWins)) {}

  // These scores are for the one who moves.
  int AfterMove(const SmallStones& before, int ply, int cell) const {
    const Mark mover = MoverAt(ply);
    const SmallStones after = before.With(mover, cell);
    const int left = game_.cells() - ply - 1;
    const Outcome lines = OutcomeAfter(mover, rules_.CompletesLine(after, mover, cell), left == 0);
    if (lines != Outcome::kInProgress) return ScoreOfEnd(mover, WinnerOf(game_, lines), left);
    return -lists_.ScoreOf(ply + 1, symmetries_.Canonical(after));
  }

  int Score(const SmallStones& stones, int ply) const {
    const Mark mover = MoverAt(ply);
    const Bitboard<1> moves = rules_.Moves(stones.all());
    for (const int cell : line_wins_ ? moves : Bitboard<1>()) {
      if (rules_.CompletesLine(stones.With(mover, cell).of(mover), cell))
        return game_.cells() - ply;
    }
    int best = -game_.cells();
    for (const int cell : moves) best = std::max(best, AfterMove(stones, ply, cell));
    return best;
  }

  void AddCounts(int ply, bool with_distances, Solution& solution) const {
    const int empty = game_.cells() - ply;
    MoverCounts& counts = solution.plies[ply];
    for (size_t i = 0; i < lists_.positions[ply].size(); ++i) {
      const int8_t score = lists_.scores[ply][i];
      const uint64_t positions = symmetries_.ClassSize(lists_.positions[ply][i]);
      (score > 0 ? counts.wins : score < 0 ? counts.loses : counts.draws) += positions;
      if (!with_distances || score == 0) continue;
      solution.distances[ply][PliesOfScore(empty, score)] += positions;
      solution.wins_by_distance[PliesOfScore(empty, score)].of(ValueOfScore(ply, score)) +=
          positions;
    }
  }

 private:
  const Game& game_;
  const BitRules<1>& rules_;
  const Symmetries<Bitboard<1>>& symmetries_;
  const PositionLists& lists_;
  const bool line_wins_;
};

}  // namespace

absl::StatusOr<HashSolution> SolveLists(const Game& game, const Resources& resources) {
  constexpr size_t kChunk = 1 << 12;
  PositionLists lists;
  NOUGHTS_ASSIGN_OR_RETURN(const MethodResult counts,
                           HashSearch(game, resources, {.in_progress = &lists.positions}));
  uint64_t classes = 0;
  for (const std::vector<SmallStones>& positions : lists.positions) {
    lists.scores.emplace_back(positions.size());
    classes += positions.size();
  }

  const Minimax minimax(game, lists);
  Progress progress(resources, "solve", classes);
  for (int ply = static_cast<int>(lists.positions.size()) - 1; ply >= 0; --ply) {
    const std::vector<SmallStones>& positions = lists.positions[ply];
    ParallelFor(ThreadLimit(resources), (positions.size() + kChunk - 1) / kChunk,
                [&](int /*worker*/, size_t chunk) {
                  const size_t end = std::min(positions.size(), (chunk + 1) * kChunk);
                  for (size_t i = chunk * kChunk; i < end; ++i)
                    lists.scores[ply][i] = static_cast<int8_t>(minimax.Score(positions[i], ply));
                  return progress.Advance(end - chunk * kChunk);
                });
    NOUGHTS_RETURN_IF_ERROR(progress.status());
  }
  return HashSolution{counts, std::move(lists)};
}

absl::StatusOr<Solution> SolveByHash(const Game& game, const std::optional<std::string>& table,
                                     const SweepGoal& goal, const Resources& resources) {
  std::optional<TableFile> file;
  if (table) {
    NOUGHTS_ASSIGN_OR_RETURN(TableFile created, TableFile::Create(*table, std::nullopt));
    file.emplace(std::move(created));
  }
  NOUGHTS_ASSIGN_OR_RETURN(HashSolution solved, SolveLists(game, resources));
  const size_t plies = goal.LastCountedPly(game.cells()) + 1;
  if (file) NOUGHTS_RETURN_IF_ERROR(WriteLists(game, solved.lists, plies, *file));
  if (plies < solved.counts.layers.size()) {
    solved.counts.layers.resize(plies);
    if (solved.counts.paths) solved.counts.paths->resize(plies);
  }

  Solution solution;
  NOUGHTS_ASSIGN_OR_RETURN(solution.census, Summarise(game, {&solved.counts, 1}));
  const Minimax minimax(game, solved.lists);
  const auto plies_of = [&](int score) {
    return goal.distances ? std::optional(PliesOfScore(game.cells(), score)) : std::nullopt;
  };
  const int score = solved.lists.ScoreOf(0, {});
  solution.start = {ValueOfScore(0, score), {}, plies_of(score)};
  for (const Cell cell : Position(game).LegalMoves()) {
    const int after = minimax.AfterMove({}, 0, SpecOf(game).IndexOf(cell));
    solution.start.moves.push_back({cell, ValueOfScore(0, after), plies_of(after)});
  }
  solution.plies.resize(solution.census.plies.size());
  if (goal.distances) {
    solution.distances.assign(solution.plies.size(), std::vector<uint64_t>(game.cells() + 1));
    solution.wins_by_distance.resize(game.cells() + 1);
  }
  for (size_t ply = 0; ply < std::min(solution.plies.size(), solved.lists.positions.size()); ++ply)
    minimax.AddCounts(static_cast<int>(ply), goal.distances, solution);
  return solution;
}

}  // namespace noughts::internal
