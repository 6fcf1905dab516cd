#include "noughts/solve/solve.h"

#include <memory>
#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/solve/back_sweep.h"

namespace noughts::internal {

absl::StatusOr<Solution> Solve(const Game& game, const std::optional<std::string>& table,
                               const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(RequireSolvableSize(game));
  SweepContext context(game, resources);
  NOUGHTS_RETURN_IF_ERROR(RequireSolvable(context, table.has_value()));
  return SolveAt(context, table);
}

absl::StatusOr<Solution> SolveAt(SweepContext& context, const std::optional<std::string>& table) {
  std::unique_ptr<TableWriter> writer;
  if (table) {
    NOUGHTS_ASSIGN_OR_RETURN(writer, TableWriter::Create(*table, context));
  }
  Solution solution;
  NOUGHTS_ASSIGN_OR_RETURN(solution.census, TakeCensusAt(context, {Method::kSweep}));
  const int last_ply = static_cast<int>(solution.census.plies.size()) - 1;

  const Position start(context.game());
  std::vector<Position> queries = {start};
  for (const Cell cell : start.LegalMoves()) {
    NOUGHTS_ASSIGN_OR_RETURN(const Position opening, start.Play(cell));
    solution.openings.push_back(opening.outcome());
    if (opening.outcome() == Outcome::kInProgress) queries.push_back(opening);
  }
  NOUGHTS_ASSIGN_OR_RETURN(const BackSweepResult result,
                           SweepBack(context, {0, last_ply, queries, writer.get()}));
  auto value = result.values.begin();
  solution.value = *value++;
  for (Outcome& opening : solution.openings) {
    if (opening == Outcome::kInProgress) opening = *value++;
  }
  for (int ply = 0; ply <= last_ply; ++ply) {
    const uint64_t wins = result.achieved[MoverAt(ply)][ply];
    const uint64_t holds = result.achieved[Opponent(MoverAt(ply))][ply];
    const MoverCounts& counts = solution.plies.emplace_back(
        MoverCounts{wins, holds - wins, solution.census.plies[ply].positions.in_progress - holds});
    solution.totals = {solution.totals.wins + counts.wins, solution.totals.draws + counts.draws,
                       solution.totals.loses + counts.loses};
  }
  return solution;
}

}  // namespace noughts::internal
