#include "noughts/report/results/grade_writer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/report/formats/csv.h"
#include "noughts/report/formats/json.h"

namespace noughts::internal {
namespace {

Record RecordOfGraded(const Game& game, const GradedRow& row) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Value() : text; };
  Record record = {{"line", Ordinal{row.line}},
                   {"id", or_null(row.id)},
                   {"board", or_null(row.board)},
                   {"written", or_null(row.move)},
                   {"move", row.cell ? NumberOf(game, *row.cell) : Value()},
                   {"verdict", ToString(row.grade)},
                   {"best_moves", row.all_settled ? NumbersOf(game, row.best_moves) : Value()},
                   {"detail", or_null(row.detail)}};
  if (game.rules().gravity) {
    record.push_back({"column", row.cell ? FieldsOfMove(game, *row.cell).back().value : Value()});
    record.push_back(
        {"best_columns", row.all_settled ? SpokenMoves(game, row.best_moves) : Value()});
  }
  return record;
}

}  // namespace

void GradeWriter::Counts::Add(const GradedRow& row) {
  ++by_grade[static_cast<size_t>(row.grade)];
  moves += row.grade <= MoveGrade::kIllegal ? 1 : 0;
  random_optimal += row.random_share;
  all_settled = all_settled && (row.all_settled || row.grade == MoveGrade::kUnsettled);
}

Record GradeWriter::Counts::Fields() const {
  Record record = {{"moves", moves}};
  for (size_t i = 0; i < kMoveGrades; ++i)
    record.push_back({ToString(static_cast<MoveGrade>(i)), by_grade[i]});
  record.push_back({"random_optimal", all_settled ? Real{random_optimal} : Value()});
  return record;
}

void GradeWriter::Start(std::string& out) {
  if (std::exchange(started_, true)) return;
  if (options_.format == Format::kCsv) {
    List headings;
    for (const Field& field : RecordOfGraded(options_.game, {})) headings.emplace_back(field.key);
    AppendCsvRow(headings, out);
  } else if (options_.format == Format::kJson) {
    Record record = Preamble(options_.game);
    record.push_back({"base", options_.base});
    const std::string start = RenderJson(record);
    absl::StrAppend(&out, start.substr(0, start.rfind("\n}")), ",\n  \"rows\": [");
  }
}

void GradeWriter::Add(const GradedRow& row, std::string& out) {
  constexpr size_t kMostMistakesShown = 20;
  constexpr size_t kMostProblemsShown = 1000;
  Start(out);
  totals_.Add(row);
  if (row.grade <= MoveGrade::kIllegal) by_ply_[row.ply].Add(row);
  const bool fine = row.grade == MoveGrade::kOptimal || row.grade == MoveGrade::kFinished;
  const bool fault = !fine && row.grade >= MoveGrade::kIllegal;
  faults_ += fault ? 1 : 0;
  if (fine && options_.summary) return;
  if (options_.format == Format::kJson) {
    out += std::exchange(wrote_row_, true) ? ",\n    " : "\n    ";
    AppendJson(RecordOfGraded(options_.game, row), out);
  } else if (options_.format == Format::kCsv) {
    List cells;
    for (Field& field : RecordOfGraded(options_.game, row)) cells.push_back(std::move(field.value));
    AppendCsvRow(cells, out);
  } else if (fault && problems_.size() < kMostProblemsShown) {
    problems_.emplace_back(RecordOfGraded(options_.game, row));
  } else if (!fine && !fault) {
    // A loss from a win is the worst, and then a loss from a draw.
    const auto rank = [](const GradedRow& each) {
      return std::pair(each.grade == MoveGrade::kWinToDraw, each.grade != MoveGrade::kWinToLoss);
    };
    worst_.insert(std::ranges::upper_bound(worst_, rank(row), {}, rank), row);
    if (worst_.size() > kMostMistakesShown) worst_.pop_back();
  }
}

void GradeWriter::Finish(std::string& out) {
  Start(out);
  List plies;
  for (const auto& [ply, counts] : by_ply_) {
    Record record = counts.Fields();
    record.insert(record.begin(), {"ply", ply});
    plies.emplace_back(std::move(record));
  }
  if (options_.format == Format::kJson) {
    absl::StrAppend(&out, wrote_row_ ? "\n  ]," : "],",
                    RenderJson({{"totals", totals_.Fields()}, {"plies", plies}}).substr(1));
  } else if (options_.format != Format::kCsv) {
    out += Render(Summary(plies), options_.format, options_.colour);
  }
}

Document GradeWriter::Summary(const List& plies) const {
  const auto percent = [&](double count) {
    return absl::StrFormat("%.1f%%",
                           100 * count / static_cast<double>(std::max<uint64_t>(totals_.moves, 1)));
  };
  List worst;
  for (const GradedRow& row : worst_) worst.emplace_back(RecordOfGraded(options_.game, row));
  Document document;
  document.title = "Moves in " + options_.game.ToString();
  const uint64_t optimal = totals_.by_grade[0];
  const uint64_t finished = totals_.by_grade[static_cast<size_t>(MoveGrade::kFinished)];
  document.sections = {
      Paragraph{absl::StrFormat(
          "%s of %s are optimal (%s).%s%s", Grouped(optimal), Counted(totals_.moves, "move"),
          percent(static_cast<double>(optimal)),
          totals_.all_settled
              ? " A random mover would score " + percent(totals_.random_optimal) + "."
              : "",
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
    const bool gravity = options_.game.rules().gravity;
    document.sections.emplace_back(TableOf(
        absl::StrCat("The worst mistakes, with ", gravity ? "columns" : "cells", " from 1"), worst,
        {{"line", "line"},
         {"board", "board"},
         {"move", gravity ? "column" : "move"},
         {"mistake", "verdict"},
         {"right moves", gravity ? "best_columns" : "best_moves"}}));
  }
  if (!problems_.empty()) {
    document.sections.emplace_back(TableOf("Problems", problems_,
                                           {{"line", "line"},
                                            {"board", "board"},
                                            {"move", "written"},
                                            {"problem", "verdict"},
                                            {"detail", "detail"}}));
  }
  if (faults_ > problems_.size()) {
    document.sections.emplace_back(
        Paragraph{absl::StrCat("Not listed: ", Counted(faults_ - problems_.size(), "more problem"),
                               ". CSV and JSON list them all.")});
  }
  return document;
}

}  // namespace noughts::internal
