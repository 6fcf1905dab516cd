#include "noughts/report/grade_writer.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"
#include "noughts/engine/outcome.h"
#include "noughts/report/describe.h"

namespace noughts::internal {

GradeWriter::GradeWriter(const Grader& grader, Options options)
    : options_(options),
      game_(grader.reader().game()),
      base_(grader.base()),
      has_moves_(grader.rows().has_moves()),
      has_values_(grader.rows().options().value_column.has_value()),
      has_games_(has_moves_ && grader.reader().options().games),
      has_chances_(grader.rows().options().answers != Answers::kUnsaid) {}

absl::StatusOr<GradeWriter> GradeWriter::Write(
    const Input& input, const ReadOptions& reading, const GradeOptions& grading,
    absl::FunctionRef<absl::StatusOr<Solver>(const Game&)> solver_for, Options options,
    const Resources& resources, const Sink& sink) {
  const auto note = [&](const std::string& text) { sink.note(input.name() + ": " + text); };
  NOUGHTS_ASSIGN_OR_RETURN(auto source, input.Open(reading));
  NOUGHTS_ASSIGN_OR_RETURN(auto grader, Grader::Open(std::move(source), reading, grading));
  note("read as " + grader.reader().Description());
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, solver_for(grader.reader().game()));
  if (const std::string description = grader.Description(); !description.empty()) note(description);

  GradeWriter writer(grader, options);
  std::string text;
  NOUGHTS_RETURN_IF_ERROR(grader.Run(solver, resources, [&](const GradedRow& row) {
    writer.Add(row, text);
    return sink.write(std::exchange(text, ""));
  }));
  writer.Finish(text);
  sink.write(text);
  if (2 * writer.wrong_otherwise_ < writer.wrong_values_) {
    note("most of the wrong values would be right with " +
         OptionText("value_for", grader.rows().value_for_mover() ? "x" : "mover"));
  }
  return writer;
}

Record GradeWriter::RecordOf(const GradedRow& row) const {
  const auto or_null = [](const std::string& text) { return text.empty() ? Value() : text; };
  Record record = {
      {"line", Ordinal{row.line}},
      {"id", or_null(row.id)},
      {"board", or_null(row.board)},
      {"written", or_null(row.move)},
      {"move", row.cell ? NumberOf(game_, *row.cell) : Value()},
      {"verdict", row.grade ? ToString(*row.grade) : Value()},
      {"best_moves", row.best_moves && has_moves_ ? NumbersOf(game_, *row.best_moves) : Value()},
      {"detail", or_null(row.detail)}};
  if (game_.rules().gravity) {
    record.push_back({"column", row.cell ? FieldsOfMove(game_, *row.cell).back().value : Value()});
    record.push_back({"best_columns", row.best_moves && has_moves_
                                          ? SpokenMoves(game_, *row.best_moves)
                                          : Value()});
  }
  if (has_chances_)
    record.push_back(
        {"optimal_chance", row.stakes.chances ? Real{row.stakes.chances->front(), 9} : Value()});
  if (has_games_) record.insert(record.end(), {{"ply", row.ply}, {"thrown_away", row.thrown_away}});
  if (has_values_) {
    const std::optional<bool> right = row.value_right();
    record.insert(record.end(),
                  {{"claimed", ValueOrNull(row.claimed.value_or(Outcome::kInProgress))},
                   {"value", ValueOrNull(row.value.value_or(Outcome::kInProgress))},
                   {"value_right", right ? Value(*right) : Value()}});
  }
  return record;
}

void GradeWriter::Start(std::string& out) {
  if (std::exchange(started_, true)) return;
  if (options_.format == Format::kCsv) {
    List headings;
    for (const Field& field : RecordOf({})) headings.emplace_back(field.key);
    AppendCsvRow(headings, out);
  } else if (options_.format == Format::kJson) {
    Record record = Preamble(game_);
    record.push_back({"base", base_});
    const std::string start = RenderJson(record);
    absl::StrAppend(&out, start.substr(0, start.rfind("\n}")), ",\n  \"rows\": [");
  }
}

void GradeWriter::Add(const GradedRow& row, std::string& out) {
  Start(out);
  if (row.grade) grades_.Add(row.ply, *row.grade, row.stakes);
  values_ += row.value_right() ? 1 : 0;
  wrong_values_ += row.value_right() == false ? 1 : 0;
  wrong_otherwise_ += row.value_right() && row.claimed_otherwise != row.value ? 1 : 0;
  games_ += row.ends_game ? 1 : 0;
  games_thrown_away_ += row.thrown_away ? 1 : 0;
  const bool fault = row.value_right() == false ||
                     (row.grade >= MoveGrade::kIllegal && row.grade != MoveGrade::kFinished);
  faults_ += fault ? 1 : 0;
  if (options_.summary && !fault && !IsMistake(row.grade.value_or(MoveGrade::kOptimal))) return;
  if (options_.format == Format::kJson) {
    out += std::exchange(wrote_row_, true) ? ",\n    " : "\n    ";
    AppendJson(RecordOf(row), out);
  } else if (options_.format == Format::kCsv) {
    List cells;
    for (Field& field : RecordOf(row)) cells.push_back(std::move(field.value));
    AppendCsvRow(cells, out);
  } else {
    Keep(row, fault);
  }
}

void GradeWriter::Keep(const GradedRow& row, bool fault) {
  constexpr size_t kMostMistakesShown = 20;
  constexpr size_t kMostRowsShown = 1000;
  if (fault && problems_.size() < kMostRowsShown) {
    const bool of_value = row.detail.empty();
    problems_.emplace_back(Record{
        {"line", Ordinal{row.line}},
        {"board", row.board.empty() ? Value() : row.board},
        {"move", row.move.empty() ? Value() : row.move},
        {"problem",
         of_value ? "wrong value" : ToString(row.grade.value_or(MoveGrade::kUnreadable))},
        {"detail", !of_value
                       ? row.detail
                       : absl::StrCat("it claims ", Lookup(RecordOf(row), "claimed").Plain(),
                                      "; the value is ", Lookup(RecordOf(row), "value").Plain())}});
  }
  if (row.thrown_away && worst_.size() < kMostRowsShown) worst_.push_back(row);
  if (has_games_ || !IsMistake(row.grade.value_or(MoveGrade::kOptimal))) return;
  // A loss from a win is the worst, and then a loss from a draw.
  const auto rank = [](const GradedRow& each) {
    return std::pair(each.grade == MoveGrade::kWinToDraw, each.grade != MoveGrade::kWinToLoss);
  };
  worst_.insert(std::ranges::upper_bound(worst_, rank(row), {}, rank), row);
  if (worst_.size() > kMostMistakesShown) worst_.pop_back();
}

void GradeWriter::Finish(std::string& out) {
  Start(out);
  if (options_.format == Format::kJson) {
    Record totals = FieldsOf(grades_.totals);
    if (has_values_)
      totals.insert(totals.end(), {{"values", values_}, {"wrong_values", wrong_values_}});
    if (has_games_)
      totals.insert(totals.end(), {{"games", games_}, {"thrown_away", games_thrown_away_}});
    absl::StrAppend(&out, wrote_row_ ? "\n  ]," : "],",
                    RenderJson({{"totals", totals}, {"plies", RecordsByPly(grades_)}}).substr(1));
  } else if (options_.format != Format::kCsv) {
    out += Render(Summary(), options_.format, options_.colour);
  }
}

Table GradeWriter::TableOfMistakes(std::string title, const std::vector<GradedRow>& rows) const {
  const bool gravity = game_.rules().gravity;
  List records;
  for (const GradedRow& row : rows) {
    Record record = RecordOf(row);
    record.push_back(
        {"turn", absl::StrCat(row.ply + 1, ", by ", std::string(ToString(MoverAt(row.ply))))});
    records.emplace_back(std::move(record));
  }
  std::vector<Column> columns = {{"line", "line"},
                                 {"board", "board"},
                                 {"move", gravity ? "column" : "move"},
                                 {"mistake", "verdict"},
                                 {"right moves", gravity ? "best_columns" : "best_moves"}};
  if (has_games_) columns.insert(columns.begin() + 1, {"turn", "turn"});
  absl::StrAppend(&title, ", with ", gravity ? "columns" : "cells", " from 1");
  return TableOf(std::move(title), records, columns);
}

Document GradeWriter::Summary() const {
  Document document;
  document.title = (has_moves_ ? "Moves in " : "Values in ") + game_.ToString();
  std::vector<Section>& sections = document.sections;
  if (has_games_) {
    sections.emplace_back(Paragraph{absl::StrCat(
        "A mistake decided ", Grouped(games_thrown_away_), " of ", Counted(games_, "game"),
        unsettled() > 0 ? ", as far as their moves are settled" : "",
        games_thrown_away_ > worst_.size() ? "; CSV and JSON list them all." : ".")});
  }
  if (has_moves_) {
    const uint64_t finished = grades_.totals.of(MoveGrade::kFinished);
    sections.emplace_back(Paragraph{absl::StrCat(
        ShareOfOptimal(grades_.totals),
        finished == 0
            ? ""
            : absl::StrCat(" Passed over: ", Counted(finished, "finished position"), "."))});
  }
  if (has_values_) {
    sections.emplace_back(Paragraph{absl::StrCat(Grouped(values_ - wrong_values_), " of ",
                                                 Counted(values_, "value"), " are right.")});
  }
  if (Table plies = TableByPly("By ply", grades_); has_moves_ && !plies.rows.empty())
    sections.emplace_back(std::move(plies));
  if (!worst_.empty())
    sections.emplace_back(
        TableOfMistakes(has_games_ ? "Where each was thrown away" : "The worst mistakes", worst_));
  if (!problems_.empty()) {
    Table table = TableOfKeys(problems_, {"line", "board", "move", "problem", "detail"});
    table.title = "Problems";
    sections.emplace_back(std::move(table));
  }
  if (faults_ > problems_.size()) {
    sections.emplace_back(
        Paragraph{absl::StrCat("Not listed: ", Counted(faults_ - problems_.size(), "more problem"),
                               ". CSV and JSON list them all.")});
  }
  return document;
}

}  // namespace noughts::internal
