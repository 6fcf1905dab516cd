#include "noughts/report/page/page.h"

#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/census/paths.h"
#include "noughts/positions/positions.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {
namespace {

absl::StatusOr<std::string> LettersOfAllBoards(const Game& game, const Resources& resources) {
  std::vector<Position> positions;
  NOUGHTS_RETURN_IF_ERROR(ForEachPosition(
      game, {},
      [&](const Position& position) {
        positions.push_back(position);
        return true;
      },
      resources));
  const Solver solver(game, resources);
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver.Values(positions));

  std::vector<size_t> powers = {1};
  for (int cell = 0; cell < game.cells(); ++cell) powers.push_back(3 * powers.back());
  std::string letters(powers.back(), '.');
  for (size_t i = 0; i < positions.size(); ++i) {
    const Board board = positions[i].ToBoard();
    size_t number = 0;
    for (int cell = 0; cell < game.cells(); ++cell)
      number += powers[cell] * static_cast<size_t>(board.marks()[cell]);
    const char* by_outcome = positions[i].outcome() == Outcome::kInProgress ? ".xo.d" : ".XO.D";
    letters[number] = by_outcome[static_cast<size_t>(values[i])];
  }
  return letters;
}

absl::StatusOr<std::vector<GameCount>> RandomLengths(const Census& census,
                                                     const Resources& resources) {
  const Game& game = census.game;
  const absl::uint128 common = CommonDenominator(game);
  std::vector<GameCount> lengths;
  if (!game.rules().gravity) {
    // All the games of one length are as likely.
    for (const Census::Counts& at : census.plies) {
      const absl::uint128 each = Factorial(game.cells() - static_cast<int>(lengths.size()));
      lengths.push_back({at.games.x_wins * each, at.games.o_wins * each, at.games.draws * each});
    }
  } else if (common != 0 && census.why_no_games.empty()) {
    NOUGHTS_ASSIGN_OR_RETURN(const MethodResult result, HashSearch(game, resources));
    const auto part = [&](Fraction odds) { return common / odds.denominator * odds.numerator; };
    for (const Census::Odds& odds : OddsByPly(game, result.paths.value_or(std::vector<PlyPaths>())))
      lengths.push_back({part(odds.x_wins), part(odds.o_wins), part(odds.draws)});
  }
  lengths.resize(census.plies.size());
  return lengths;
}

}  // namespace

absl::StatusOr<ReportData> GatherReportData(const Game& game, const Resources& resources) {
  ReportData report;
  absl::StatusOr<Solution> solution = Solve(game, {.distance = true}, resources);
  // On a tall, narrow board the hash needs less than the sweep, and `report` has no --method.
  if (absl::IsResourceExhausted(solution.status()) && game.rules().gravity) {
    absl::StatusOr<Solution> hashed =
        Solve(game, {.methods = {Method::kHash}, .distance = true}, resources);
    if (!absl::IsResourceExhausted(hashed.status()) && !absl::IsOutOfRange(hashed.status()))
      solution = std::move(hashed);
  }
  if (absl::IsResourceExhausted(solution.status()) || absl::IsOutOfRange(solution.status())) {
    report.why_unsolved = std::string(solution.status().message());
    // The count needs the least memory, where it holds.
    absl::StatusOr<Census> census = TakeCensus(game, {Method::kCount}, resources);
    if (absl::IsInvalidArgument(census.status()) || absl::IsResourceExhausted(census.status()))
      census = TakeCensus(game, {}, resources);
    NOUGHTS_ASSIGN_OR_RETURN(report.census, std::move(census));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(report.solution, std::move(solution));
    report.census = report.solution->census;
    absl::StatusOr<std::optional<LongestWin>> longest = FindLongestWin(*report.solution, resources);
    if (absl::IsResourceExhausted(longest.status())) {
      report.why_no_longest_win = std::string(longest.status().message());
    } else {
      NOUGHTS_ASSIGN_OR_RETURN(report.longest_win, std::move(longest));
    }
  }

  NOUGHTS_ASSIGN_OR_RETURN(report.random_lengths, RandomLengths(report.census, resources));

  // Endings are counted in games.
  absl::StatusOr<std::vector<Ending>> endings =
      report.census.why_no_games.empty() ? CountEndings(game, resources) : std::vector<Ending>();
  if (absl::IsResourceExhausted(endings.status())) {
    report.why_no_endings = std::string(endings.status().message());
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(report.endings, std::move(endings));
  }

  if (report.solution && game.cells() <= ReportData::kMaxExploredCells) {
    NOUGHTS_ASSIGN_OR_RETURN(report.values, LettersOfAllBoards(game, resources));
  }
  return report;
}

}  // namespace noughts::internal
