#include "noughts/report/page/report_data.h"

#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/census/positions.h"
#include "noughts/solve/oracle.h"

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
  NOUGHTS_ASSIGN_OR_RETURN(Oracle oracle, Oracle::Create(game, nullptr, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, oracle.Values(positions));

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

}  // namespace

absl::StatusOr<ReportData> GatherReportData(const Game& game, const Resources& resources) {
  ReportData report;
  absl::StatusOr<Solution> solution = Solve(game, std::nullopt, resources);
  if (absl::IsResourceExhausted(solution.status()) || absl::IsOutOfRange(solution.status())) {
    report.why_unsolved = std::string(solution.status().message());
    absl::StatusOr<Census> census = TakeCensus(game, {Method::kCount}, resources);
    if (absl::IsResourceExhausted(census.status()))
      census = TakeCensus(game, {Method::kSweep}, resources);
    NOUGHTS_ASSIGN_OR_RETURN(report.census, std::move(census));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(report.solution, std::move(solution));
    report.census = report.solution->census;
  }

  absl::StatusOr<std::vector<Ending>> endings = CountEndings(game, resources);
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
