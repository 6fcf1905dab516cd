#include "noughts/report/page/page.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/numbers.h"
#include "noughts/census/methods.h"
#include "noughts/census/paths.h"
#include "noughts/checkers/held_sets.h"
#include "noughts/document/render.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/report/describe.h"

namespace noughts::internal {
namespace {

// The page's class for an outcome.
const char* StyleOf(Outcome outcome) {
  return std::array{"open", "x", "o", "", "draw"}[static_cast<size_t>(outcome)];
}

double ShareOf(Fraction fraction) {
  if (fraction.denominator == 0) return 0;
  return static_cast<double>(fraction.numerator) / static_cast<double>(fraction.denominator);
}

// For one of ReportData::random_lengths.
Fraction ChanceOf(const Census& census, absl::uint128 parts) {
  return LowestTerms(parts, CommonDenominator(census.game));
}

std::string ExactChance(Fraction odds) {
  if (odds.denominator == 0) return "not known";
  return absl::StrCat(Value(odds).Readable(), " (", Value(odds).Plain(), ")");
}

// What stands before the cell, if it is the first of one of several layers.
std::string LayerLabel(const Game& game, int cell) {
  const int size = game.rows() * game.cols();
  if (game.layers() == 1 || cell % size != 0) return "";
  return absl::StrFormat(R"(<small class="layer">Layer %d</small>)", cell / size + 1);
}

using ByOutcomeCounts = std::array<std::pair<Outcome, absl::uint128>, 4>;

template <typename Counts>
ByOutcomeCounts Split(const Counts& counts, absl::uint128 in_progress) {
  return {{{Outcome::kInProgress, in_progress},
           {Outcome::kXWins, counts.x_wins},
           {Outcome::kOWins, counts.o_wins},
           {Outcome::kDraw, counts.draws}}};
}

// counts(ply) gives a ply's counts, and point(count) gives a point's height and its text.
template <typename Counts, typename Point>
Record SeriesByPly(const Census& census, const Counts& counts, const Point& point) {
  std::array<List, 4> series;
  for (int ply = 0; ply < std::ssize(census.plies); ++ply) {
    const ByOutcomeCounts split = counts(ply);
    for (size_t i = 0; i < split.size(); ++i) {
      if (split[i].second == 0) continue;
      const auto [height, text] = point(split[i].second);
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

std::vector<Tally> WinsOf(const ReportData& report) {
  return report.solution ? report.solution->wins_by_distance
                         : std::vector<Tally>(report.census.plies.size());
}

}  // namespace

Record ChartTotals(const ReportData& report) {
  const Census& census = report.census;
  List positions;
  List canonical;
  List games;
  List random;
  for (const Census::Counts& at : census.plies) {
    random.emplace_back(ExactChance(ChanceOf(census, report.random_lengths[games.size()].total())));
    positions.emplace_back(Grouped(at.positions.total()));
    canonical.emplace_back(Grouped(at.canonical.total()));
    games.emplace_back(Grouped(at.games.total()));
  }
  List distances;
  for (const Tally& wins : WinsOf(report)) distances.emplace_back(Grouped(wins.total()));
  return {{"positions", positions},
          {"canonical", canonical},
          {"games", games},
          {"random", random},
          {"distances", distances}};
}

Table RandomPlayByLength(const ReportData& report) {
  const Census& census = report.census;
  Table table = {"Random play, by length", {"moves", "X wins", "O wins", "draw", "all"}, {}};
  for (int ply = 0; ply < std::ssize(census.plies); ++ply) {
    const GameCount& games = report.random_lengths[ply];
    if (games.total() == 0) continue;
    List& row = table.rows.emplace_back(List{ply});
    for (const absl::uint128 count : {games.x_wins, games.o_wins, games.draws, games.total()})
      row.push_back(count == 0 ? Value(0) : Value(ChanceOf(census, count)));
  }
  return table;
}

Record ChartData(const ReportData& report) {
  const Census& census = report.census;
  const auto count = [](absl::uint128 number) {
    return std::pair(static_cast<double>(number), Grouped(number));
  };
  const auto chance = [&](absl::uint128 parts) {
    const Fraction odds = ChanceOf(census, parts);
    return std::pair(100 * ShareOf(odds), ExactChance(odds));
  };
  const auto positions = [&](Tally Census::Counts::* tally) {
    const auto split = [&](int ply) {
      const Tally& at = census.plies[ply].*tally;
      return Split(at, at.in_progress);
    };
    return SeriesByPly(census, split, count);
  };
  const auto games = [&](int ply) { return Split(census.plies[ply].games, 0); };
  const auto random = [&](int ply) { return Split(report.random_lengths[ply], 0); };
  const auto distances = [wins = WinsOf(report)](int plies) { return Split(wins[plies], 0); };
  return {{"positions", positions(&Census::Counts::positions)},
          {"canonical", positions(&Census::Counts::canonical)},
          {"games", SeriesByPly(census, games, count)},
          {"random", SeriesByPly(census, random, chance)},
          {"distances", SeriesByPly(census, distances, count)}};
}

std::string DrawOdds(const ReportData& report) {
  std::string html;
  if (report.census.random_play.draws.denominator != 0)
    html = OddsBar("Random play", report.census.random_play);
  if (report.solution) {
    const auto certain = [&](Outcome outcome) {
      return Fraction{report.solution->start.value == outcome ? 1 : 0};
    };
    html += OddsBar("Perfect play",
                    {certain(Outcome::kXWins), certain(Outcome::kOWins), certain(Outcome::kDraw)});
  }
  return html;
}

std::string DrawOpenings(const Solution& solution) {
  const Game& game = solution.census.game;
  std::string html = absl::StrFormat(R"(<div class="board" style="--cols:%d">)", game.cols());
  int number = 0;
  for (const MoveValue& move : solution.start.moves) {
    html += LayerLabel(game, number++);
    absl::StrAppendFormat(
        &html,
        R"(<div class="%1$s" title="%4$s %2$d: %3$s"><sup>%2$d</sup><span>%3$s</span></div>)",
        StyleOf(move.value), number, std::string(ToString(move.value)),
        game.rules().gravity ? "Column" : "Cell");
  }
  return html + "</div>";
}

std::string DrawLongestWin(const LongestWin& win) {
  const Game& game = win.position.game();
  const Board board = win.position.ToBoard();
  std::string html = absl::StrFormat(
      R"(<p>%s is to move, and %s wins in %s.</p><div class="board" role="img" aria-label="%s" style="--cols:%d">)",
      std::string(ToString(win.position.to_move())), std::string(ToString(win.winner)),
      Counted(win.plies_to_end, "move"), board.ToString(), game.cols());
  for (int cell = 0; cell < game.cells(); ++cell) {
    const Mark mark = board.marks()[cell];
    absl::StrAppendFormat(&html, R"(%s<div class="stone %s"><span>%s</span></div>)",
                          LayerLabel(game, cell), mark == Mark::kEmpty ? "" : StyleOf(WinFor(mark)),
                          mark == Mark::kEmpty ? "" : std::string(ToString(mark)));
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
  for (size_t index = 0; index < endings.size(); ++index) {
    const Ending& ending = endings[index];
    const std::string name = NameOfEnding(game, index);
    absl::StrAppendFormat(&html, R"(<figure style="--heat:%.0f%%" title="%s ends %s"><div>)",
                          range > 0 ? 100 * (share(ending) - share(least)) / range : 50, name,
                          Counted(ending.games, "game"));
    for (int cell = 0; cell < game.cells(); ++cell) {
      const bool in_line = std::ranges::count(RulesOf(game).sets()[index].cells, cell) > 0;
      absl::StrAppend(&html, LayerLabel(game, cell), in_line ? "<b></b>" : "<i></i>");
    }
    absl::StrAppendFormat(&html, "</div><figcaption><b>%s</b>%s</figcaption></figure>\n",
                          HtmlText(Value(ending.random_play).Readable()), name);
  }
  return html + "</div>";
}

std::string NameOfEnding(const Game& game, size_t index) {
  // "row 10-12" would read as a row's number.
  const std::string name = NameOfSet(game, RulesOf(game).sets()[index]);
  const size_t space = name.rfind(' ');
  const std::string cells = absl::StrReplaceAll(name.substr(space), {{"-", " to "}});
  return cells == name.substr(space) ? name : absl::StrCat(name.substr(0, space), ", cells", cells);
}

}  // namespace noughts::internal
