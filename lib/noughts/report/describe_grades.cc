#include "noughts/report/describe.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"

namespace noughts::internal {
namespace {

std::string PercentOf(double count, uint64_t all) {
  return absl::StrFormat("%.1f%%", 100 * count / static_cast<double>(std::max<uint64_t>(all, 1)));
}

// Wilson's 95% interval for the chance of what has happened `count` times in `all`.
std::pair<double, double> ConfidenceInterval(uint64_t count, uint64_t all) {
  constexpr double kZ = 1.959964;
  const auto hits = static_cast<double>(count);
  const auto tries = static_cast<double>(all);
  const double middle = (hits + kZ * kZ / 2) / (tries + kZ * kZ);
  const double reach =
      kZ * std::sqrt(hits * (tries - hits) / tries + kZ * kZ / 4) / (tries + kZ * kZ);
  return {std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

const char* NameOf(Forfeit forfeit) {
  return std::array{"illegal_move", "crash", "timeout"}[static_cast<size_t>(forfeit)];
}

Record FieldsOfElo(const MatchResult::Elo& elo) {
  const auto finite = [](double points) {
    return std::isfinite(points) ? Real{points, 1} : Value();
  };
  return {{"difference", finite(elo.difference)},
          {"least", finite(elo.least)},
          {"most", finite(elo.most)}};
}

std::string EloSentence(const MatchResult& match) {
  const auto [difference, least, most] = match.elo();
  const auto text = [](double points) { return absl::StrFormat("%+d", std::lround(points)); };
  const std::string interval = std::isfinite(least) && std::isfinite(most)
                                   ? text(least) + " to " + text(most)
                               : std::isfinite(least) ? text(least) + " or more"
                               : std::isfinite(most)  ? text(most) + " or less"
                                                      : "not bounded";
  return absl::StrCat(
      "The lead in Elo of ", match.x.name, " over ", match.o.name, " is ",
      std::isfinite(difference) ? text(difference) : "not finite", ", and its 95% interval is ",
      interval, ".",
      match.swap
          ? ""
          : Advice(" That includes the worth of the first move, which {swap=True} takes out."));
}

Record FieldsOf(const MatchResult::Side& player) {
  Record forfeits;
  for (size_t i = 0; i < kForfeits; ++i)
    forfeits.push_back({NameOf(static_cast<Forfeit>(i)), player.forfeits[i]});
  return {{"player", player.name},
          {"wins", player.wins},
          {"forfeits", forfeits},
          {"totals", internal::FieldsOf(player.grades.totals)},
          {"plies", RecordsByPly(player.grades)}};
}

}  // namespace

Record FieldsOf(const GradeCounts& counts) {
  Record record = {{"moves", counts.moves}};
  for (size_t i = 0; i < kMoveGrades; ++i)
    record.push_back({ToString(static_cast<MoveGrade>(i)), counts.by_grade[i]});
  record.push_back(
      {"random_optimal", counts.random_optimal ? Real{*counts.random_optimal} : Value()});
  const auto if_known = [&](uint64_t count) {
    return counts.random_optimal ? Value(count) : Value();
  };
  record.insert(record.end(), {{"critical", if_known(counts.moves - counts.indifferent)},
                               {"critical_optimal",
                                if_known(counts.of(MoveGrade::kOptimal) - counts.indifferent)},
                               {"already_lost", counts.lost}});
  if (!counts.by_chances) return record;
  Record expected;
  for (size_t i = 0; i < counts.expected.size(); ++i)
    expected.push_back({ToString(static_cast<MoveGrade>(i)), Real{counts.expected[i], 9}});
  record.push_back({"expected", expected});
  return record;
}

List RecordsByPly(const GradesByPly& grades) {
  List plies;
  for (const auto& [ply, counts] : grades.plies) {
    Record record = FieldsOf(counts);
    record.insert(record.begin(), {"ply", ply});
    plies.emplace_back(std::move(record));
  }
  return plies;
}

Table TableByPly(std::string title, const GradesByPly& grades) {
  return TableOf(std::move(title), RecordsByPly(grades),
                 {{"ply", "ply"},
                  {"moves", "moves"},
                  {"optimal", "optimal"},
                  {"win to draw", "win_to_draw"},
                  {"win to loss", "win_to_loss"},
                  {"draw to loss", "draw_to_loss"},
                  {"illegal", "illegal"}});
}

std::string ShareOfOptimal(const GradeCounts& counts) {
  const uint64_t unsettled = counts.of(MoveGrade::kUnsettled);
  if (counts.moves + unsettled == 0) return "There is no move to grade.";
  const bool known = counts.random_optimal.has_value();
  const uint64_t aside = known ? counts.indifferent : counts.lost;
  const uint64_t moves = counts.moves - aside;
  const uint64_t optimal = counts.of(MoveGrade::kOptimal) - aside;
  std::string text = unsettled == 0 ? ""
                                    : absl::StrCat("Not settled: ", Grouped(unsettled), " of ",
                                                   Counted(counts.moves + unsettled, "move"),
                                                   ", so there is no score. ");
  const double expected = counts.expected[0] - static_cast<double>(aside);
  absl::StrAppend(&text, known ? "Where the move matters, " : "Where the game was not yet lost, ",
                  counts.by_chances ? absl::StrFormat("an average of %.2f", std::max(0.0, expected))
                                    : Grouped(optimal),
                  " of ", Counted(moves, unsettled == 0 ? "move" : "settled move"), " are optimal");
  if (unsettled == 0 && moves > 0) {
    absl::StrAppend(&text, " (", PercentOf(std::max(0.0, expected), moves), ")");
    if (known)
      absl::StrAppend(&text, ", and a random mover would score ",
                      PercentOf(*counts.random_optimal - static_cast<double>(aside), moves));
  }
  if (aside > 0)
    absl::StrAppend(&text, ". For ", Counted(aside, "other move"),
                    ", no choice would have changed the result");
  return text + (counts.by_chances ? ". The counts below are for its likeliest moves." : ".");
}

Record FieldsOf(const PlayedGame& played, const Game& game,
                const std::array<std::string, 2>& players) {
  // As text, since a list of numbers could be taken for a board.
  std::string moves;
  for (const Value& move : SpokenMoves(game, played.moves))
    absl::StrAppend(&moves, moves.empty() ? "" : " ", move.Readable());
  return {{"id", Ordinal{played.round}},
          {"x", players[played.swapped ? 1 : 0]},
          {"o", players[played.swapped ? 0 : 1]},
          {"result", ToString(played.outcome)},
          {"forfeit", played.forfeit ? NameOf(*played.forfeit) : Value()},
          {"moves", moves}};
}

Document Describe(const MatchResult& match) {
  constexpr int kDecimals = 6;
  const uint64_t rounds = match.games.total();
  Document document;
  document.data = Preamble(match.game);
  document.data.insert(document.data.end(), {{"rounds", rounds}, {"seed", Ordinal{match.seed}}});
  document.main_table.headings = {"outcome", "games", "least", "most"};
  Record intervals;
  Table results = {"", {"outcome", "games", "share", "95% interval"}, {}};
  for (const auto& [outcome, key, count] :
       {std::tuple(Outcome::kXWins, "x_wins", match.games.x_wins),
        std::tuple(Outcome::kOWins, "o_wins", match.games.o_wins),
        std::tuple(Outcome::kDraw, "draws", match.games.draws)}) {
    const auto [least, most] = ConfidenceInterval(count, rounds);
    document.data.push_back({key, count});
    intervals.push_back({key, List{Real{least, kDecimals}, Real{most, kDecimals}}});
    document.main_table.rows.push_back(
        {ToString(outcome), count, Real{least, kDecimals}, Real{most, kDecimals}});
    results.rows.push_back({ToString(outcome), count, PercentOf(static_cast<double>(count), rounds),
                            absl::StrCat(PercentOf(least, 1), " to ", PercentOf(most, 1))});
  }
  List problems;
  for (const MatchResult::Problem& problem : match.problems) {
    problems.emplace_back(Record{{"round", Ordinal{problem.round}},
                                 {"side", ToString(problem.position.to_move())},
                                 {"board", problem.position.ToBoard().ToString()},
                                 {"problem", NameOf(problem.forfeit)},
                                 {"detail", problem.detail}});
  }
  document.data.insert(document.data.end(), {{"intervals", intervals},
                                             {"swap", match.swap},
                                             {"elo", FieldsOfElo(match.elo())},
                                             {"x", FieldsOf(match.x)},
                                             {"o", FieldsOf(match.o)},
                                             {"problems", problems}});

  document.title = absl::StrCat(Counted(rounds, "game"), " of ", match.game.ToString());
  document.sections = {results};
  for (const Mark mark : {Mark::kX, Mark::kO}) {
    const MatchResult::Side& player = mark == Mark::kX ? match.x : match.o;
    const uint64_t won = player.wins;
    const std::string who = !match.swap        ? std::string(ToString(mark))
                            : mark == Mark::kX ? "The first player"
                                               : "The second player";
    document.sections.emplace_back(Paragraph{absl::StrFormat(
        "%s is %s. Of %s, it won %s, drew %s and lost %s. %s", who, player.name,
        Counted(rounds, "game"), Grouped(won), Grouped(match.games.draws),
        Grouped(rounds - won - match.games.draws), ShareOfOptimal(player.grades.totals))});
    if (player.grades.totals.of(MoveGrade::kOptimal) < player.grades.totals.moves)
      document.sections.emplace_back(TableByPly("", player.grades));
  }
  document.sections.emplace_back(Paragraph{EloSentence(match)});
  if (problems.empty()) return document;
  constexpr size_t kMostShown = 10;
  problems.resize(std::min(problems.size(), kMostShown));
  Table lost = TableOfKeys(problems, {"round", "side", "board", "problem", "detail"});
  lost.title = absl::StrCat(
      "Lost by an illegal move, a crash or a timeout: ", Counted(match.forfeits, "game"),
      match.forfeits > problems.size() ? ", such as these" : "");
  document.sections.emplace_back(std::move(lost));
  return document;
}

}  // namespace noughts::internal
