// The pictures of the report's page. Those that keep their shape at any width are plain HTML.

#ifndef NOUGHTS_REPORT_PAGE_FIGURES_H_
#define NOUGHTS_REPORT_PAGE_FIGURES_H_

#include <span>
#include <string>

#include "noughts/report/page/report_data.h"
#include "noughts/report/value.h"

namespace noughts::internal {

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

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_PAGE_FIGURES_H_
