#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/report/describe.h"

namespace noughts::internal {
namespace {

Value GamesOrNull(const Census& census, absl::uint128 games) {
  return census.why_no_games.empty() ? Value(games) : Value();
}

Record WithCounts(const Census& census, Record record, const Census::Counts& counts) {
  record.push_back({"positions", counts.positions.total()});
  AddFields(counts.positions, record);
  record.push_back({"canonical", counts.canonical.total()});
  record.push_back({"games_x", GamesOrNull(census, counts.games.x_wins)});
  record.push_back({"games_o", GamesOrNull(census, counts.games.o_wins)});
  record.push_back({"games_drawn", GamesOrNull(census, counts.games.draws)});
  return record;
}

Table ByOutcome(const Census& census) {
  const auto& [positions, canonical, games] = census.totals;
  const Census::Odds& odds = census.random_play;
  Table table = {.title = "By outcome",
                 .headings = {"outcome", "positions", "up to symmetry", "games", "random play"},
                 .rows = {{"X wins", positions.x_wins, canonical.x_wins, games.x_wins, odds.x_wins},
                          {"O wins", positions.o_wins, canonical.o_wins, games.o_wins, odds.o_wins},
                          {"draw", positions.draws, canonical.draws, games.draws, odds.draws},
                          {"in progress", positions.in_progress, canonical.in_progress, {}, {}},
                          {"total", positions.total(), canonical.total(), games.total(), {}}},
                 .ends_with_total = true};
  if (census.why_no_games.empty()) return table;
  constexpr size_t kOfPositions = 3;
  table.headings.resize(kOfPositions);
  for (List& row : table.rows) row.resize(kOfPositions);
  return table;
}

// One player can win at each ply, so the winners share a column, which keeps the table narrow.
Table TableOfLengths(const Census& census) {
  Table table = {.title = "Games by length", .headings = {"moves", "outcome", "games"}, .rows = {}};
  for (size_t ply = 0; ply < census.plies.size(); ++ply) {
    const GameCount& games = census.plies[ply].games;
    for (const auto& [outcome, count] :
         {std::pair(Outcome::kXWins, games.x_wins), std::pair(Outcome::kOWins, games.o_wins),
          std::pair(Outcome::kDraw, games.draws)}) {
      if (count != 0) table.rows.push_back({ply, ToString(outcome), count});
    }
  }
  return table;
}

std::string Headline(const Census& census, std::optional<int> up_to_ply) {
  std::string methods;
  for (const Method& method : census.methods) {
    if (!methods.empty()) methods += &method == &census.methods.back() ? " and " : ", ";
    methods += ToString(method);
  }
  std::string counted = Counted(census.totals.positions.total(), "position");
  if (census.why_no_games.empty())
    absl::StrAppend(&counted, " and ", Counted(census.totals.games.total(), "game"));
  return absl::StrCat(counted, up_to_ply ? absl::StrCat(" up to ply ", *up_to_ply) : "", ", by ",
                      methods, census.methods.size() > 1 ? ", which agree." : ".",
                      census.why_no_games.empty()
                          ? ""
                          : " The games and odds are left out: " + census.why_no_games + ".");
}

}  // namespace

void AddFields(const Tally& tally, Record& record) {
  record.push_back({"x_wins", tally.x_wins});
  record.push_back({"o_wins", tally.o_wins});
  record.push_back({"draws", tally.draws});
  record.push_back({"in_progress", tally.in_progress});
}

std::vector<Column> WithOutcomeColumns(std::vector<Column> first) {
  first.insert(first.end(), {{"X wins", "x_wins"},
                             {"O wins", "o_wins"},
                             {"draws", "draws"},
                             {"in progress", "in_progress"}});
  return first;
}

Document Describe(const Census& census, std::optional<int> up_to_ply) {
  List methods;
  for (const Method method : census.methods) methods.emplace_back(ToString(method));
  List plies;
  for (const Census::Counts& counts : census.plies)
    plies.emplace_back(WithCounts(census, {{"ply", plies.size()}}, counts));
  Record canonical;
  AddFields(census.totals.canonical, canonical);
  const Census::Odds& odds = census.random_play;

  Document document;
  document.data = Preamble(census.game);
  document.data.push_back({"methods", methods});
  if (up_to_ply) {
    document.data.push_back({"up_to_ply", *up_to_ply});
  } else {
    document.data.insert(
        document.data.end(),
        {{"totals", WithCounts(census, {}, census.totals)},
         {"canonical_totals", canonical},
         {"random_play",
          Record{{"x_wins", odds.x_wins}, {"o_wins", odds.o_wins}, {"draws", odds.draws}}}});
  }
  if (!census.why_no_games.empty()) document.data.push_back({"why_no_games", census.why_no_games});
  document.data.push_back({"plies", plies});
  document.main_table =
      TableOfKeys(plies, {"ply", "positions", "x_wins", "o_wins", "draws", "in_progress",
                          "canonical", "games_x", "games_o", "games_drawn"});

  if (!up_to_ply) plies.emplace_back(WithCounts(census, {{"ply", "total"}}, census.totals));
  std::vector<Column> columns = WithOutcomeColumns({{"ply", "ply"}, {"positions", "positions"}});
  columns.push_back({"up to symmetry", "canonical"});
  Table by_ply = TableOf("Positions by ply", plies, columns);
  by_ply.ends_with_total = !up_to_ply;
  document.title = "Census of " + census.game.ToString();
  document.sections = {Paragraph{Headline(census, up_to_ply)}};
  if (!up_to_ply) document.sections.emplace_back(ByOutcome(census));
  document.sections.emplace_back(std::move(by_ply));
  if (Table lengths = TableOfLengths(census); !lengths.rows.empty())
    document.sections.emplace_back(std::move(lengths));
  return document;
}

}  // namespace noughts::internal
