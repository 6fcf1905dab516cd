#include "noughts/solve/hash_solve.h"

#include <algorithm>
#include <array>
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

// Finds values from those of the next ply.
class Minimax {
 public:
  Minimax(const Game& game, const PositionLists& lists)
      : game_(game),
        rules_(SmallRules(game)),
        symmetries_(SymmetriesOf<Bitboard<1>>(game)),
        lists_(lists) {}

  Outcome AfterMove(const SmallStones& before, int ply, int cell) const {
    const Mark mover = MoverAt(ply);
    const SmallStones after = before.With(mover, cell);
    const Outcome lines =
        OutcomeAfter(mover, rules_.CompletesLine(after.of(mover), cell), ply + 1 == game_.cells());
    if (lines != Outcome::kInProgress) return ApplyMisere(game_, lines);
    return lists_.ValueOf(ply + 1, symmetries_.Canonical(after));
  }

  Outcome Value(const SmallStones& stones, int ply) const {
    const Mark mover = MoverAt(ply);
    Outcome best = WinFor(Opponent(mover));
    for (const int cell : rules_.Moves(stones.all())) {
      const Outcome value = AfterMove(stones, ply, cell);
      if (value == WinFor(mover)) return value;
      if (value == Outcome::kDraw) best = value;
    }
    return best;
  }

  MoverCounts Count(int ply) const {
    std::array<uint64_t, 3> by_worth{};
    for (size_t i = 0; i < lists_.positions[ply].size(); ++i) {
      by_worth[WorthTo(MoverAt(ply), lists_.values[ply][i])] +=
          symmetries_.ClassSize(lists_.positions[ply][i]);
    }
    return {by_worth[2], by_worth[1], by_worth[0]};
  }

 private:
  const Game& game_;
  const BitRules<1>& rules_;
  const Symmetries<Bitboard<1>>& symmetries_;
  const PositionLists& lists_;
};

}  // namespace

absl::StatusOr<HashSolution> SolveLists(const Game& game, const Resources& resources) {
  constexpr size_t kChunk = 1 << 12;
  PositionLists lists;
  NOUGHTS_ASSIGN_OR_RETURN(const MethodResult counts,
                           HashSearch(game, resources, {.in_progress = &lists.positions}));
  uint64_t classes = 0;
  for (const std::vector<SmallStones>& positions : lists.positions) {
    lists.values.emplace_back(positions.size());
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
                    lists.values[ply][i] = minimax.Value(positions[i], ply);
                  return progress.Advance(end - chunk * kChunk);
                });
    NOUGHTS_RETURN_IF_ERROR(progress.status());
  }
  return HashSolution{counts, std::move(lists)};
}

absl::StatusOr<Solution> SolveByHash(const Game& game, const std::optional<std::string>& table,
                                     std::optional<int> up_to_ply, const Resources& resources) {
  std::optional<TableFile> file;
  if (table) {
    NOUGHTS_ASSIGN_OR_RETURN(TableFile created, TableFile::Create(*table, std::nullopt));
    file.emplace(std::move(created));
  }
  NOUGHTS_ASSIGN_OR_RETURN(HashSolution solved, SolveLists(game, resources));
  const size_t plies = up_to_ply.value_or(game.cells()) + 1;
  if (file) NOUGHTS_RETURN_IF_ERROR(WriteLists(game, solved.lists, plies, *file));
  if (plies < solved.counts.layers.size()) {
    solved.counts.layers.resize(plies);
    if (solved.counts.paths) solved.counts.paths->resize(plies);
  }

  Solution solution;
  NOUGHTS_ASSIGN_OR_RETURN(solution.census, Summarise(game, {&solved.counts, 1}));
  const Minimax minimax(game, solved.lists);
  solution.start.value = solved.lists.values[0][0];
  for (const Cell cell : Position(game).LegalMoves())
    solution.start.moves.push_back({cell, minimax.AfterMove({}, 0, SpecOf(game).IndexOf(cell))});
  for (int ply = 0; ply < std::ssize(solved.lists.positions); ++ply)
    solution.plies.push_back(minimax.Count(ply));
  solution.plies.resize(solution.census.plies.size());
  return solution;
}

}  // namespace noughts::internal
