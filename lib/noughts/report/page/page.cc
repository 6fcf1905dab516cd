#include "noughts/report/page/page.h"

#include <algorithm>
#include <variant>

#include <utility>
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/numbers.h"
#include "noughts/base/version.h"
#include "noughts/census/paths.h"
#include "noughts/document/render.h"
#include "noughts/engine/game_rules.h"
#include "noughts/report/describe.h"

namespace noughts::internal {

std::string PageTitle(const Game& game) {
  if (game == Game()) return "Tic-tac-toe";
  const Rules& rules = game.rules();
  const std::string wins = rules.shape   ? "The shape " + *rules.shape
                           : rules.lines ? Counted(RulesOf(game).sets().size(), "winning set")
                                         : absl::StrCat(game.k(), " in a row");
  return absl::StrCat(wins, " on ", absl::StrReplaceAll(SizeText(game), {{"x", "×"}}),
                      FlagLabels(rules));
}

std::string PageRules(const Game& game) {
  return absl::StrFormat("X and O take turns on a board of %s%s and %s, and X starts. %s",
                         game.layers() > 1 ? Counted(game.layers(), "layer") + ", " : "",
                         Counted(game.rows(), "row"), Counted(game.cols(), "column"),
                         RulesOf(game).Explain());
}

namespace {

// What the names of the page's downloads start with: "noughts-6x7-k4-gravity".
std::string FileStem(const Game& game) {
  const Rules& rules = game.rules();
  std::string stem = absl::StrCat("noughts-", SizeText(game),
                                  rules.k       ? absl::StrCat("-k", *rules.k)
                                  : rules.shape ? "-shape"
                                                : "-lines");
  for (const RuleFlag& flag : kRuleFlags) {
    if (rules.*flag.member) stem += "-" + flag.word();
  }
  return stem;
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
  if (Table lengths = RandomPlayByLength(report); !lengths.rows.empty())
    tables.push_back(std::move(lengths));
  if (!report.endings.empty()) {
    Table& table = tables.emplace_back(
        Table{"Games by the line that ends them", {"line", "games", "random play"}, {}});
    for (const Ending& ending : report.endings)
      table.rows.push_back(
          {NameOfEnding(game, table.rows.size()), ending.games, ending.random_play});
  }

  const std::string stem = FileStem(game);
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
  const auto file = [](const char* name) { return std::string(PageFiles()[name]); };
  const auto unless = [](bool absent) { return absent ? "hidden" : ""; };

  const bool has_games = census.why_no_games.empty();

  std::string value = "Not solved";
  if (report.solution) {
    const Outcome outcome = report.solution->start.value;
    value = outcome == Outcome::kDraw ? "A draw" : ToString(outcome);
  }
  List lines;
  List flanks;
  const auto numbers = [](const std::vector<int>& cells) {
    List list;
    for (const int cell : cells) list.emplace_back(cell + 1);
    return list;
  };
  for (const WinningSet& set : RulesOf(game).sets()) {
    lines.emplace_back(numbers(set.cells));
    flanks.emplace_back(numbers(set.flanks));
  }
  std::string no_board;
  if (game.cells() > ReportData::kMaxExploredCells) {
    no_board = absl::StrFormat(
        "it needs every board's value in the page, so it comes only with up to %d cells. "
        "'noughts explore' shows any game",
        ReportData::kMaxExploredCells);
  }
  constexpr int kMostRoomyColumns = 6;
  std::string data;
  AppendJson(Record{{"rows", game.rows()},
                    {"cols", game.cols()},
                    {"layers", game.layers()},
                    {"gravity", game.rules().gravity},
                    {"charts", ChartData(report)},
                    {"totals", ChartTotals(report)},
                    {"lines", lines},
                    {"flanks", flanks},
                    {"values", report.values}},
             data);

  return absl::StrReplaceAll(
      file("page.html"),
      {{"{{title}}", HtmlText(PageTitle(game))},
       {"{{rules}}", HtmlText(PageRules(game))},
       {"{{positions}}", Grouped(census.totals.positions.total())},
       {"{{canonical}}", Grouped(census.totals.canonical.total())},
       {"{{games}}",
        has_games ? absl::StrReplaceAll(Grouped(census.totals.games.total()), {{",", ",<wbr>"}})
                  : "Not counted"},
       {"{{value}}", value},
       {"{{left-out}}", LeftOut("Perfect play is", report.why_unsolved) +
                            LeftOut("The winning lines are", report.why_no_endings) +
                            LeftOut("The games, their endings and the odds of random play are",
                                    census.why_no_games) +
                            LeftOut("The odds of random play are",
                                    has_games && CommonDenominator(game) == 0
                                        ? "their exact fractions need more than 128 bits"
                                        : "")},
       {"{{no-board}}", LeftOut("The board to play through is", no_board)},
       {"{{width}}", game.cols() > kMostRoomyColumns ? "wide" : ""},
       {"{{odds}}", DrawOdds(report)},
       {"{{openings}}", report.solution ? DrawOpenings(*report.solution) : ""},
       {"{{longest-win}}", report.longest_win
                               ? DrawLongestWin(*report.longest_win)
                               : LeftOut("The example is", report.why_no_longest_win)},
       {"{{show-distances}}", unless(!report.longest_win && report.why_no_longest_win.empty())},
       {"{{endings}}", DrawEndings(game, report.endings)},
       {"{{show-openings}}", unless(!report.solution)},
       {"{{show-games}}", unless(!has_games)},
       {"{{show-endings}}", unless(report.endings.empty())},
       {"{{tables}}", PageTables(report)},
       {"{{command}}", HtmlText(Printable(command))},
       {"{{place}}", game.rules().gravity ? "column" : "cell"},
       {"{{version}}", std::string(kVersion)},
       {"{{method}}", std::string(ToString(census.methods.front()))},
       {"{{style}}", file("theme.css") + file("board.css") + file("style.css")},
       {"{{data}}", data},
       {"{{scripts}}", file("charts.js") + file("board.js") + file("play_through.js")}});
}

}  // namespace noughts::internal
