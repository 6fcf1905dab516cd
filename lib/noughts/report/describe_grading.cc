#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/report/describe_solution.h"

namespace noughts::internal {
namespace {

struct GradeCounts {
  std::array<uint64_t, kMoveGrades> by_grade{};
  uint64_t moves = 0;
  double random_optimal = 0;

  void Add(const GradedRow& row) {
    ++by_grade[static_cast<size_t>(row.grade)];
    moves += row.grade <= MoveGrade::kIllegal ? 1 : 0;
    random_optimal += row.random_share;
  }

  Record Fields() const {
    Record record = {{"moves", moves}};
    for (size_t i = 0; i < kMoveGrades; ++i)
      record.push_back({ToString(static_cast<MoveGrade>(i)), by_grade[i]});
    record.push_back({"random_optimal", Real{random_optimal}});
    return record;
  }

  std::string Percent(double count) const {
    return absl::StrFormat("%.1f%%", moves == 0 ? 0 : 100 * count / static_cast<double>(moves));
  }
};

Record RecordOfGraded(const Game& game, const GradedRow& row) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Value() : text; };
  return {{"line", Ordinal{row.line}},
          {"id", or_null(row.id)},
          {"board", or_null(row.board)},
          {"written", or_null(row.move)},
          {"move", row.cell ? NumberOf(game, *row.cell) : Value()},
          {"verdict", ToString(row.grade)},
          {"best_moves", NumbersOf(game, row.best_moves)},
          {"detail", or_null(row.detail)}};
}

}  // namespace

Document Describe(const Grading& grading, bool summary) {
  constexpr size_t kMostMistakesShown = 20;
  GradeCounts totals;
  std::map<int, GradeCounts> by_ply;
  List rows;
  List problems;
  std::vector<const GradedRow*> mistakes;
  for (const GradedRow& row : grading.rows) {
    totals.Add(row);
    if (row.grade <= MoveGrade::kIllegal) by_ply[row.ply].Add(row);
    const bool fine = row.grade == MoveGrade::kOptimal || row.grade == MoveGrade::kFinished;
    if (!summary || !fine) rows.emplace_back(RecordOfGraded(grading.game, row));
    if (!fine && row.grade >= MoveGrade::kIllegal) problems.push_back(rows.back());
    if (!fine && row.grade < MoveGrade::kIllegal) mistakes.push_back(&row);
  }
  List plies;
  for (const auto& [ply, counts] : by_ply) {
    Record record = counts.Fields();
    record.insert(record.begin(), {"ply", ply});
    plies.emplace_back(std::move(record));
  }
  // A loss from a win is the worst, and then a loss from a draw.
  std::ranges::stable_sort(mistakes, {}, [](const GradedRow* row) {
    return std::pair(row->grade == MoveGrade::kWinToDraw, row->grade != MoveGrade::kWinToLoss);
  });
  List worst;
  for (size_t i = 0; i < std::min(mistakes.size(), kMostMistakesShown); ++i)
    worst.emplace_back(RecordOfGraded(grading.game, *mistakes[i]));

  Document document;
  document.main_table = TableOfKeys(
      rows, {"line", "id", "board", "written", "move", "verdict", "best_moves", "detail"});
  document.data = Preamble(grading.game);
  document.data.insert(document.data.end(),
                       {{"base", grading.base}, {"totals", totals.Fields()}, {"plies", plies}});
  document.data.push_back({"rows", std::move(rows)});
  document.title = "Moves in " + grading.game.ToString();
  const uint64_t optimal = totals.by_grade[0];
  const uint64_t finished = totals.by_grade[static_cast<size_t>(MoveGrade::kFinished)];
  document.sections = {
      Paragraph{absl::StrFormat(
          "%s of %s are optimal (%s). A random mover would score %s.%s", Grouped(optimal),
          Counted(totals.moves, "move"), totals.Percent(static_cast<double>(optimal)),
          totals.Percent(totals.random_optimal),
          finished == 0
              ? ""
              : absl::StrCat(" Passed over: ", Counted(finished, "finished position"), "."))},
      TableOf("By ply", plies,
              {{"ply", "ply"},
               {"moves", "moves"},
               {"optimal", "optimal"},
               {"win to draw", "win_to_draw"},
               {"win to loss", "win_to_loss"},
               {"draw to loss", "draw_to_loss"},
               {"illegal", "illegal"}})};
  if (!worst.empty()) {
    document.sections.emplace_back(TableOf("The worst mistakes, with cells from 1", worst,
                                           {{"line", "line"},
                                            {"board", "board"},
                                            {"move", "move"},
                                            {"mistake", "verdict"},
                                            {"right moves", "best_moves"}}));
  }
  if (!problems.empty()) {
    document.sections.emplace_back(TableOf("Problems", problems,
                                           {{"line", "line"},
                                            {"board", "board"},
                                            {"move", "written"},
                                            {"problem", "verdict"},
                                            {"detail", "detail"}}));
  }
  return document;
}

}  // namespace noughts::internal
