#include "noughts/report/page/figures.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/numbers.h"
#include "noughts/census/summary.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/board_spec.h"
#include "noughts/report/formats/html.h"

namespace noughts::internal {
namespace {

// The page's class for an outcome.
const char* StyleOf(Outcome outcome) {
  return std::array{"open", "x", "o", "", "draw"}[static_cast<size_t>(outcome)];
}

double ShareOf(Fraction fraction) {
  return static_cast<double>(fraction.numerator) / static_cast<double>(fraction.denominator);
}

// That random play gives one of so many games of that length.
Fraction ChanceOf(const Census& census, int ply, absl::uint128 games) {
  const int cells = census.game.cells();
  return LowestTerms(games * Factorial(cells - ply), Factorial(cells));
}

std::string ExactChance(Fraction odds) {
  return absl::StrCat(Value(odds).Readable(), " (", Value(odds).Plain(), ")");
}

using ByOutcomeCounts = std::array<std::pair<Outcome, absl::uint128>, 4>;

template <typename Counts>
ByOutcomeCounts Split(const Counts& counts, absl::uint128 in_progress) {
  return {{{Outcome::kInProgress, in_progress},
           {Outcome::kXWins, counts.x_wins},
           {Outcome::kOWins, counts.o_wins},
           {Outcome::kDraw, counts.draws}}};
}

// point(ply, count) gives a point's height and its text.
template <typename Counts, typename Point>
Record SeriesByPly(const Census& census, const Counts& counts, const Point& point) {
  std::array<List, 4> series;
  for (int ply = 0; ply < std::ssize(census.plies); ++ply) {
    const ByOutcomeCounts split = counts(census.plies[ply]);
    for (size_t i = 0; i < split.size(); ++i) {
      if (split[i].second == 0) continue;
      const auto [height, text] = point(ply, split[i].second);
      series[i].emplace_back(List{ply, absl::StrFormat("%.6g", height), text});
    }
  }
  Record record;
  for (size_t i = 0; i < series.size(); ++i) {
    if (!series[i].empty()) record.push_back({StyleOf(Split(Tally(), 0)[i].first), series[i]});
  }
  return record;
}

std::string OddsBar(const std::string& label, const Census::Odds& odds) {
  std::string bar;
  std::string words;
  for (const auto& [outcome, share] :
       {std::pair(Outcome::kXWins, odds.x_wins), std::pair(Outcome::kDraw, odds.draws),
        std::pair(Outcome::kOWins, odds.o_wins)}) {
    if (share.numerator == 0) continue;
    const std::string name(ToString(outcome));
    const std::string percent = Value(share).Readable();
    absl::StrAppendFormat(
        &bar, R"html(<i class="%s" style="flex:%.4f" title="%s: %s (%s)"></i>)html",
        StyleOf(outcome), 100 * ShareOf(share), name, HtmlText(percent), Value(share).Plain());
    absl::StrAppendFormat(&words, R"(<span><i class="%s"></i>%s <b>%s</b></span>)",
                          StyleOf(outcome), name, HtmlText(percent));
  }
  return absl::StrFormat(R"(<div class="odds"><h3>%s</h3><div class="bar">%s</div><p>%s</p></div>)",
                         label, bar, words);
}

Line LineOfEnding(const Game& game, const Ending& ending) {
  std::vector<Mark> marks(game.cells());
  for (const Cell cell : ending.cells) marks[SpecOf(game).IndexOf(cell)] = Mark::kX;
  return CompletedLines(*Board::Create(game, marks)).front();
}

}  // namespace

Record ChartTotals(const Census& census) {
  List positions;
  List canonical;
  List games;
  List random;
  for (const Census::Counts& at : census.plies) {
    random.emplace_back(ExactChance(ChanceOf(census, std::ssize(games), at.games.total())));
    positions.emplace_back(Grouped(at.positions.total()));
    canonical.emplace_back(Grouped(at.canonical.total()));
    games.emplace_back(Grouped(at.games.total()));
  }
  return {{"positions", positions}, {"canonical", canonical}, {"games", games}, {"random", random}};
}

Table RandomPlayByLength(const Census& census) {
  Table table = {"Random play, by length", {"moves", "X wins", "O wins", "draw", "all"}, {}};
  for (int ply = 0; ply < std::ssize(census.plies); ++ply) {
    const GameCount& games = census.plies[ply].games;
    if (games.total() == 0) continue;
    List& row = table.rows.emplace_back(List{ply});
    for (const absl::uint128 count : {games.x_wins, games.o_wins, games.draws, games.total()})
      row.push_back(count == 0 ? Value(0) : Value(ChanceOf(census, ply, count)));
  }
  return table;
}

Record ChartData(const Census& census) {
  const auto count = [](int, absl::uint128 number) {
    return std::pair(static_cast<double>(number), Grouped(number));
  };
  const auto chance = [&](int ply, absl::uint128 games) {
    const Fraction odds = ChanceOf(census, ply, games);
    return std::pair(100 * ShareOf(odds), ExactChance(odds));
  };
  const auto positions = [&](Tally Census::Counts::* tally) {
    const auto split = [&](const Census::Counts& at) {
      return Split(at.*tally, (at.*tally).in_progress);
    };
    return SeriesByPly(census, split, count);
  };
  const auto games = [](const Census::Counts& at) { return Split(at.games, 0); };
  return {{"positions", positions(&Census::Counts::positions)},
          {"canonical", positions(&Census::Counts::canonical)},
          {"games", SeriesByPly(census, games, count)},
          {"random", SeriesByPly(census, games, chance)}};
}

std::string DrawOdds(const ReportData& report) {
  std::string html = OddsBar("Random play", report.census.random_play);
  if (report.solution) {
    const auto certain = [&](Outcome outcome) {
      return Fraction{report.solution->value == outcome ? 1 : 0};
    };
    html += OddsBar("Perfect play",
                    {certain(Outcome::kXWins), certain(Outcome::kOWins), certain(Outcome::kDraw)});
  }
  return html;
}

std::string DrawOpenings(const Solution& solution) {
  std::string html =
      absl::StrFormat(R"(<div class="board" style="--cols:%d">)", solution.census.game.cols());
  int cell = 0;
  for (const Outcome value : solution.openings) {
    absl::StrAppendFormat(
        &html,
        R"(<div class="%1$s" title="Cell %2$d: %3$s"><sup>%2$d</sup><span>%3$s</span></div>)",
        StyleOf(value), ++cell, std::string(ToString(value)));
  }
  return html + "</div>";
}

std::string DrawEndings(const Game& game, std::span<const Ending> endings) {
  if (endings.empty()) return "";
  const auto share = [](const Ending& ending) { return ShareOf(ending.random_play); };
  const Ending& least = *std::ranges::min_element(endings, {}, share);
  const Ending& most = *std::ranges::max_element(endings, {}, share);
  const double range = share(most) - share(least);

  std::string html;
  if (range > 0) {
    html = absl::StrFormat(R"(<p class="scale">%s<i></i>%s</p>)",
                           HtmlText(Value(least.random_play).Readable()),
                           HtmlText(Value(most.random_play).Readable()));
  }
  absl::StrAppendFormat(&html, R"(<div class="heat" style="--cols:%d">)", game.cols());
  for (const Ending& ending : endings) {
    const std::string name = NameOfEnding(game, ending);
    absl::StrAppendFormat(&html, R"(<figure style="--heat:%.0f%%" title="%s ends %s"><div>)",
                          range > 0 ? 100 * (share(ending) - share(least)) / range : 50, name,
                          Counted(ending.games, "game"));
    for (int cell = 0; cell < game.cells(); ++cell)
      html +=
          std::ranges::count(ending.cells, SpecOf(game).CellAt(cell)) > 0 ? "<b></b>" : "<i></i>";
    absl::StrAppendFormat(&html, "</div><figcaption><b>%s</b>%s</figcaption></figure>\n",
                          HtmlText(Value(ending.random_play).Readable()), name);
  }
  return html + "</div>";
}

std::string NameOfEnding(const Game& game, const Ending& ending) {
  // "row 10-12" would read as a row's number.
  const std::string name = LineName(game, LineOfEnding(game, ending));
  const size_t space = name.rfind(' ');
  const std::string cells = absl::StrReplaceAll(name.substr(space), {{"-", " to "}});
  return cells == name.substr(space) ? name : absl::StrCat(name.substr(0, space), ", cells", cells);
}

}  // namespace noughts::internal
