#include "noughts/solve/methods.h"

#include <algorithm>
#include <array>
#include <memory>

#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/solve/query_bits.h"
#include "noughts/sweep/sweeps.h"
#include "noughts/table/table_writer.h"

namespace noughts::internal {
namespace {

std::vector<Horizon> HorizonsFor(const SweepContext& context, int last_ply) {
  std::vector<Horizon> horizons = HorizonsForValues(last_ply);
  if (context.goal().distances)
    std::ranges::copy(HorizonsForDistances(context.game(), last_ply), std::back_inserter(horizons));
  return horizons;
}

// A line of the player who moved last sets a bit in normal play, and clears it in misère. So a line
// of the mover's, which every move keeps, does the opposite.
std::vector<uint64_t> MostSetBits(const SweepContext& context, const Census& census) {
  const Game& game = context.game();
  std::vector<uint64_t> bits;
  if (!RulesOf(game).Has(kAnyOrder)) return bits;
  const std::vector<BoardCount> boards =
      CountBoards(game, context.layout().planes(), context.threads());
  for (const Census::Counts& counts : census.plies) {
    const auto [with_line, without_line] = boards[bits.size()];
    bits.push_back(game.misere() ? without_line : with_line + counts.positions.in_progress);
  }
  return bits;
}

// Adds one sweep's counts to a solution. A win that comes by an earlier horizon too moves from the
// later one's distance to that one's.
void AddWins(const Horizon& horizon, std::span<const uint64_t> counts, Solution& solution) {
  const Game& game = solution.census.game;
  const int by_ply = horizon.LastWinningPly(game);
  for (int ply = 0; ply < std::min<int>(by_ply, static_cast<int>(solution.plies.size())); ++ply) {
    const uint64_t all = solution.census.plies[ply].positions.in_progress;
    const bool to_move = MoverAt(ply) == horizon.winner;
    const uint64_t wins = to_move != game.rules().gravity ? counts[ply] : all - counts[ply];
    if (!solution.distances.empty()) solution.distances[ply][by_ply - ply] = wins;
    if (horizon.stage == Stage::kHorizons) {
      solution.distances[ply][by_ply + 2 - ply] -= wins;
    } else {
      (to_move ? solution.plies[ply].wins : solution.plies[ply].loses) = wins;
      solution.plies[ply].draws -= wins;
    }
  }
}

// A position in progress from random play. Few of its moves let the game end at once, as such a
// position's value says little.
Position SampledPosition(const Game& game, int ply, Random& random) {
  Position position(game);
  while (position.ply() < ply) {
    std::vector<Position> quiet;
    std::vector<Position> others;
    for (const Cell cell : position.LegalMoves()) {
      const Position next = *position.Play(cell);
      if (next.outcome() != Outcome::kInProgress) continue;
      const bool at_risk =
          std::ranges::any_of(next.LegalMoves(), [&](Cell reply) { return !GoesOn(next, reply); });
      (at_risk ? others : quiet).push_back(next);
    }
    if (quiet.empty()) return others.empty() ? position : others[random.Below(others.size())];
    position = quiet[random.Below(quiet.size())];
  }
  return position;
}

}  // namespace

absl::StatusOr<Solution> SolveBySweep(SweepContext& context,
                                      const std::optional<std::string>& table) {
  const Game& game = context.game();
  const bool distances = context.goal().distances;
  std::unique_ptr<TableWriter> writer;
  if (table) {
    NOUGHTS_ASSIGN_OR_RETURN(writer, TableWriter::Create(*table, context));
  }
  Solution solution;
  NOUGHTS_ASSIGN_OR_RETURN(solution.census, CensusBySweep(context));
  for (const Census::Counts& counts : solution.census.plies) {
    solution.plies.push_back({.draws = counts.positions.in_progress});
    if (distances) solution.distances.emplace_back(game.cells() + 1);
  }
  const int counted = static_cast<int>(solution.plies.size()) - 1;
  const int last_ply = solution.plies.back().draws > 0 ? game.cells() : counted;

  const Position start(game);
  std::vector<Position> positions = {start};
  for (const Cell cell : start.LegalMoves()) {
    NOUGHTS_ASSIGN_OR_RETURN(const Position opening, start.Play(cell));
    solution.start.moves.push_back(
        {cell, opening.outcome(), distances ? std::optional(1) : std::nullopt});
    if (opening.outcome() == Outcome::kInProgress) positions.push_back(opening);
  }

  // A checkpoint holds only the bits of these, so they must never depend on more than their number.
  const size_t first_sampled = positions.size();
  Random random(1);
  for (int i = 0; i < context.goal().sample; ++i)
    positions.push_back(SampledPosition(game, i % game.cells(), random));

  QueryBits queries(context, positions);
  std::vector<SweepListener*> listeners = {&queries};
  if (writer != nullptr) {
    writer->SetPlies(last_ply, counted);
    listeners.push_back(writer.get());
  }
  NOUGHTS_RETURN_IF_ERROR(SweepBackwards(
      context, HorizonsFor(context, last_ply), 0, listeners,
      [&](const Horizon& horizon, std::span<const uint64_t> counts) {
        queries.TakeWins(horizon);
        AddWins(horizon, counts, solution);
      },
      MostSetBits(context, solution.census)));
  if (writer != nullptr) NOUGHTS_RETURN_IF_ERROR(writer->Finish());

  if (distances) solution.wins_by_distance.resize(game.cells() + 1);
  for (int ply = 0; ply < std::ssize(solution.distances); ++ply) {
    for (int plies = 1; ply + plies <= game.cells(); ++plies)
      solution.wins_by_distance[plies].of(WinFor(WinnerAt(game, ply + plies))) +=
          solution.distances[ply][plies];
  }

  const std::vector<Analysis> analyses = queries.Analyses(distances);
  auto next = analyses.begin();
  solution.start.value = next->value;
  solution.start.plies_to_end = next->plies_to_end;
  for (MoveValue& move : solution.start.moves) {
    if (move.value != Outcome::kInProgress) continue;
    move.value = (++next)->value;
    if (next->plies_to_end) move.plies_to_end = 1 + *next->plies_to_end;
  }
  for (size_t i = first_sampled; i < positions.size(); ++i)
    solution.sample.emplace_back(positions[i], analyses[i].value);
  return solution;
}

absl::StatusOr<std::vector<Analysis>> AnalyzeBySweep(std::span<const Position> positions,
                                                     bool distances, const Resources& resources) {
  const Game& game = positions.front().game();
  SweepContext context(game, resources,
                       {.solves = true, .up_to_ply = QueriedPlies(game), .distances = distances});
  if (game.rules().gravity) NOUGHTS_RETURN_IF_ERROR(SweepForwards(context).status());
  QueryBits queries(context, positions);
  const int first_ply =
      game.rules().gravity ? 0 : std::ranges::min(positions, {}, &Position::ply).ply();
  const std::array<SweepListener*, 1> listeners = {&queries};
  NOUGHTS_RETURN_IF_ERROR(SweepBackwards(
      context, HorizonsFor(context, game.cells()), first_ply, listeners,
      [&](const Horizon& horizon, std::span<const uint64_t>) { queries.TakeWins(horizon); }));
  return queries.Analyses(distances);
}

}  // namespace noughts::internal
