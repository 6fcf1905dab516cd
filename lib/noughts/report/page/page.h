#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/endings.h"
#include "noughts/document/document.h"
#include "noughts/document/value.h"
#include "noughts/solve/longest_win.h"
#include "noughts/solve/solve.h"

namespace noughts::internal {

// All that `noughts report` shows of a game.
struct ReportData {
  static constexpr int kMaxExploredCells = 12;

  Census census;
  // By ply, the chance that random play ends there with each outcome, out of CommonDenominator.
  std::vector<GameCount> random_lengths;
  std::optional<Solution> solution;
  std::string why_unsolved;
  std::optional<LongestWin> longest_win;
  std::string why_no_longest_win;
  std::vector<Ending> endings;
  std::string why_no_endings;

  // Up to kMaxExploredCells, a letter for each board by its base-3 number, in which cell i is
  // digit i, X is 1 and O is 2. It is x, o or d for the value of a position in progress, X, O or D
  // for a finished game, and a dot where no game reaches the board.
  std::string values;
};

// A part that does not fit in memory is left out, with the reason, as long as some census fits.
absl::StatusOr<ReportData> GatherReportData(const Game& game, const Resources& resources);

// The pictures of the report's page. Those that keep their shape at any width are plain HTML.

// For page/charts.js: each chart's series, as lists of [ply, height, exact text].
Record ChartData(const ReportData& report);

// For each chart, the text of each ply's total.
Record ChartTotals(const ReportData& report);

Table RandomPlayByLength(const ReportData& report);

std::string DrawOdds(const ReportData& report);
std::string DrawOpenings(const Solution& solution);
std::string DrawLongestWin(const LongestWin& win);
std::string DrawEndings(const Game& game, std::span<const Ending> endings);

// As NameOfSet gives it, for the rules' set of that index.
std::string NameOfEnding(const Game& game, size_t index);

// One self-contained HTML page. `command` is what made it.
std::string RenderPage(const ReportData& report, const std::string& command);

// "4 in a row on 6×7, gravity", and the rules in a few sentences.
std::string PageTitle(const Game& game);
std::string PageRules(const Game& game);

// The text of each file of the report's page and of the explorer's, by its name. The builds
// generate this.
std::map<std::string, std::string_view> PageFiles();

}  // namespace noughts::internal
