#include "noughts/report/describe.h"

#include <utility>

#include <algorithm>
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/checkers/held_sets.h"

namespace noughts::internal {
namespace {

// Most boards have no line, and the bitboards have already said so.
std::vector<HeldSet> LinesOf(const CheckedRow& row) {
  if (row.status == Outcome::kInProgress || row.status == Outcome::kDraw) return {};
  return HeldSets(*row.board);
}

List NamesOfDefects(const CheckedRow& row) {
  List names;
  for (const Defect defect : row.defects) names.emplace_back(ToString(defect));
  return names;
}

Value ReachableOf(const CheckedRow& row) { return row.undecided ? Value() : row.defects.empty(); }

constexpr const char* kWhyUndecided = "the search for a game that reaches it gave up";

std::string ExplainDefects(const CheckedRow& row) {
  std::string text = Value(NamesOfDefects(row)).Plain();
  if (std::ranges::count(row.defects, Defect::kFloatingStone) == 0) return text;
  const Game& game = row.board->game();
  const auto marks = row.board->marks();
  int cell = 0;
  while (marks[cell] == Mark::kEmpty || marks[cell + game.cols()] != Mark::kEmpty) ++cell;
  return absl::StrFormat("%s (the %s on cell %d, in column %d, has an empty cell below it)", text,
                         std::string(ToString(marks[cell])), cell + 1, cell % game.cols() + 1);
}

std::string NameWithOwner(const CheckedRow& row, const HeldSet& line) {
  return absl::StrCat(std::string(ToString(line.player)), " has ",
                      NameOfSet(row.board->game(), *line.set));
}

std::string ExplainLabel(const CheckedRow& row) {
  return absl::StrFormat("%s is labelled %s, but it is: %s%s", row.board->ToString(),
                         Excerpt(row.label), std::string(ToString(row.status)),
                         row.defects.empty() ? "" : ", unreachable");
}

}  // namespace

Record DescribeCheckedRow(const CheckedRow& row, bool game) {
  List lines;
  for (const HeldSet& line : LinesOf(row)) {
    lines.emplace_back(Record{{"player", ToString(line.player)},
                              {"name", NameOfSet(row.board->game(), *line.set)}});
  }
  Record record;
  record.reserve(10);
  record.push_back({"line", Ordinal{row.line}});
  record.push_back({"board", row.board->ToString()});
  record.push_back({"status", ToString(row.status)});
  record.push_back({"reachable", ReachableOf(row)});
  record.push_back({"defects", NamesOfDefects(row)});
  record.push_back({"lines", std::move(lines)});
  if (game) {
    const std::optional<IllegalMove>& move = row.illegal;
    record.push_back({"ply", row.moves});
    record.push_back({"illegal_move", move ? Record{{"move", move->number},
                                                    {"written", move->written},
                                                    {"reason", std::string(Explain(move->foul))}}
                                           : Value()});
  }
  if (row.label_right || row.label_unknown) {
    record.push_back({"label", std::string(row.label)});
    record.push_back({"label_right", row.label_right ? Value(*row.label_right) : Value()});
  }
  return record;
}

Drawing DrawCheckedRow(const CheckedRow& row, std::string title, bool game) {
  Drawing drawing = {
      std::move(title), *row.board, CellsOfLines(*row.board), {std::string(ToString(row.status))}};
  if (game) absl::StrAppend(&drawing.notes[0], " after ", Counted(row.moves, "move"));
  for (const HeldSet& line : LinesOf(row)) {
    drawing.notes.push_back(NameWithOwner(row, line));
  }
  if (!row.defects.empty()) drawing.notes.push_back("unreachable: " + ExplainDefects(row));
  if (row.undecided) drawing.notes.push_back(absl::StrCat("undecided: ", kWhyUndecided));
  if (row.illegal) drawing.notes.push_back("illegal " + row.illegal->ToString());
  if (row.label_right == false) drawing.notes.push_back("wrong label: " + Excerpt(row.label));
  if (row.label_unknown) drawing.notes.push_back("unknown label: " + Excerpt(row.label));
  return drawing;
}

List CheckedRowHeadings() {
  return {"input", "line", "board", "status", "reachable", "defects", "lines", "label", "problem"};
}

List CheckedRowCells(const std::string& input, const CheckedRow& row) {
  List problems;
  for (const Record& problem : ProblemsOf(row, false)) {
    problems.emplace_back(absl::StrCat(problem[0].value.Plain(), ": ", problem[1].value.Plain()));
  }
  if (!row.unreadable.empty()) return {input, Ordinal{row.line}, {}, {}, {}, {}, {}, {}, problems};
  List lines;
  for (const HeldSet& line : LinesOf(row)) lines.emplace_back(NameWithOwner(row, line));
  return {input,
          Ordinal{row.line},
          row.board->ToString(),
          ToString(row.status),
          ReachableOf(row),
          NamesOfDefects(row),
          lines,
          std::string(row.label),
          problems};
}

std::vector<Record> ProblemsOf(const CheckedRow& row, bool with_unreachable) {
  std::vector<Record> problems;
  const auto add = [&](const char* problem, const std::string& detail) {
    problems.push_back({{"problem", problem}, {"detail", detail}});
  };
  if (!row.unreadable.empty()) add("unreadable", row.unreadable);
  if (row.illegal) add("illegal move", row.illegal->ToString());
  if (row.label_right == false) add("wrong label", ExplainLabel(row));
  if (row.label_unknown) add("unknown label", Excerpt(row.label) + " is not checked");
  if (row.undecided) add("undecided", absl::StrCat(kWhyUndecided, ", so no label is checked"));
  if (with_unreachable && !row.defects.empty()) {
    add("unreachable", absl::StrCat(row.board->ToString(), ": ", ExplainDefects(row)));
  }
  return problems;
}

Record DescribeTotals(const CheckTotals& totals) {
  Record record = {{"boards", totals.boards},
                   {"x_wins", totals.x_wins},
                   {"o_wins", totals.o_wins},
                   {"draws", totals.draws},
                   {"in_progress", totals.in_progress},
                   {"both", totals.both},
                   {"illegal", totals.illegal},
                   {"unreachable", totals.unreachable},
                   {"wrong_labels", totals.wrong_labels},
                   {"unreadable", totals.unreadable}};
  if (totals.undecided > 0) record.push_back({"undecided", totals.undecided});
  if (totals.unknown_labels > 0) record.push_back({"unknown_labels", totals.unknown_labels});
  return record;
}

Table TableOfTotals(const CheckTotals& totals, bool games) {
  Table table = {
      .title = "Totals",
      .headings = {games ? "games" : "boards", "X wins", "O wins", "draws", "in progress"},
      .rows = {{totals.boards, totals.x_wins, totals.o_wins, totals.draws, totals.in_progress}}};
  const auto add = [&](const char* heading, uint64_t count) {
    table.headings.emplace_back(heading);
    table.rows[0].emplace_back(count);
  };
  if (games) add("illegal", totals.illegal);
  if (!games) add("both", totals.both);
  if (!games) add("unreachable", totals.unreachable);
  if (totals.undecided > 0) add("undecided", totals.undecided);
  add("wrong labels", totals.wrong_labels);
  if (totals.unknown_labels > 0) add("unknown labels", totals.unknown_labels);
  add("unreadable", totals.unreadable);
  return table;
}

}  // namespace noughts::internal
