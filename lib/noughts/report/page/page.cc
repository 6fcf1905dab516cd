#include "noughts/report/page/page.h"

#include <algorithm>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/numbers.h"
#include "noughts/base/version.h"
#include "noughts/report/formats/html.h"
#include "noughts/report/formats/json.h"
#include "noughts/report/page/figures.h"
#include "noughts/report/results/describe.h"
#include "noughts/report/results/describe_solution.h"

namespace noughts::internal {
namespace {

std::string PageTitle(const Game& game) {
  if (game == Game()) return "Tic-tac-toe";
  return absl::StrFormat("%d in a row on %d×%d%s", game.k(), game.rows(), game.cols(),
                         game.misere() ? ", misère" : "");
}

std::string PageRules(const Game& game) {
  return absl::StrFormat(
      "X and O take turns on a board of %s and %s, and X starts. The first to have %d in a row, "
      "across, down or diagonally, %s.",
      Counted(game.rows(), "row"), Counted(game.cols(), "column"), game.k(),
      game.misere() ? "loses" : "wins");
}

std::string LeftOut(const std::string& what, const std::string& why) {
  if (why.empty()) return "";
  return absl::StrCat(R"(<p class="left-out">)", what, " left out: ", HtmlText(why), ".</p>");
}

Table CanonicalByPly(const Census& census) {
  List plies;
  const auto add = [&](const Value& ply, const Tally& tally) {
    Record record = {{"ply", ply}, {"positions", tally.total()}};
    AddFields(tally, record);
    plies.emplace_back(record);
  };
  for (const Census::Counts& counts : census.plies) add(plies.size(), counts.canonical);
  add("total", census.totals.canonical);
  Table table = TableOf("Positions up to symmetry", plies,
                        WithOutcomeColumns({{"ply", "ply"}, {"positions", "positions"}}));
  table.ends_with_total = true;
  return table;
}

std::string PageTables(const ReportData& report) {
  const Game& game = report.census.game;
  const Document document = report.solution ? Describe(*report.solution) : Describe(report.census);
  std::vector<Table> tables;
  for (const Section& section : document.sections) {
    if (const auto* table = std::get_if<Table>(&section)) tables.push_back(*table);
  }
  // The census's come first.
  if (report.solution) std::ranges::rotate(tables, tables.begin() + 1);
  tables.insert(tables.begin() + 2, CanonicalByPly(report.census));
  tables.push_back(RandomPlayByLength(report.census));
  if (!report.endings.empty()) {
    Table& table = tables.emplace_back(
        Table{"Games by the line that ends them", {"line", "games", "random play"}, {}});
    for (const Ending& ending : report.endings)
      table.rows.push_back({NameOfEnding(game, ending), ending.games, ending.random_play});
  }

  const std::string stem = absl::StrFormat("noughts-%dx%d-k%d%s", game.rows(), game.cols(),
                                           game.k(), game.misere() ? "-misere" : "");
  std::string html = absl::StrCat(
      "<p>", CsvLink(document.main_table, stem + ".csv", "Download every count by ply, as CSV"),
      "</p>\n");
  for (const Table& table : tables) {
    const std::string name =
        absl::StrReplaceAll(absl::AsciiStrToLower(table.title), {{" ", "-"}, {",", ""}});
    html += HtmlTable(table, absl::StrCat(stem, "-", name, ".csv"));
  }
  return html;
}

}  // namespace

std::string RenderPage(const ReportData& report, const std::string& command) {
  const Census& census = report.census;
  const Game& game = census.game;
  const auto file = [](std::string_view name) { return std::string(PageFile(name)); };
  const auto unless = [](bool absent) { return absent ? "hidden" : ""; };

  std::string value = "Not solved";
  if (report.solution) {
    const Outcome outcome = report.solution->value;
    value = outcome == Outcome::kDraw ? "A draw" : ToString(outcome);
  }
  List lines;
  for (const Ending& ending : report.endings) lines.push_back(NumbersOf(game, ending.cells));
  std::string no_board;
  if (game.cells() > ReportData::kMaxExploredCells) {
    no_board = absl::StrFormat(
        "it needs every board's value in the page, so it comes only with up to %d cells. "
        "'noughts analyze' gives the values for any position",
        ReportData::kMaxExploredCells);
  }
  constexpr int kMostRoomyColumns = 6;
  std::string data;
  AppendJson(Record{{"rows", game.rows()},
                    {"cols", game.cols()},
                    {"charts", ChartData(census)},
                    {"totals", ChartTotals(census)},
                    {"lines", lines},
                    {"values", report.values}},
             data);

  return absl::StrReplaceAll(
      file("page.html"),
      {{"{{title}}", PageTitle(game)},
       {"{{rules}}", PageRules(game)},
       {"{{positions}}", Grouped(census.totals.positions.total())},
       {"{{canonical}}", Grouped(census.totals.canonical.total())},
       {"{{games}}", absl::StrReplaceAll(Grouped(census.totals.games.total()), {{",", ",<wbr>"}})},
       {"{{value}}", value},
       {"{{left-out}}", LeftOut("Perfect play is", report.why_unsolved) +
                            LeftOut("The winning lines are", report.why_no_endings)},
       {"{{no-board}}", LeftOut("The board to play through is", no_board)},
       {"{{width}}", game.cols() > kMostRoomyColumns ? "wide" : ""},
       {"{{odds}}", DrawOdds(report)},
       {"{{openings}}", report.solution ? DrawOpenings(*report.solution) : ""},
       {"{{endings}}", DrawEndings(game, report.endings)},
       {"{{show-openings}}", unless(!report.solution)},
       {"{{show-endings}}", unless(report.endings.empty())},
       {"{{tables}}", PageTables(report)},
       {"{{command}}", HtmlText(command)},
       {"{{version}}", std::string(kVersion)},
       {"{{method}}", std::string(ToString(census.methods.front()))},
       {"{{style}}", file("style.css")},
       {"{{data}}", data},
       {"{{scripts}}", file("charts.js") + file("explorer.js")}});
}

}  // namespace noughts::internal
