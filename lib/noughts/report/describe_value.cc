#include "noughts/report/describe.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/version.h"
#include "noughts/rules/flags.h"

namespace noughts::internal {

Value ValueOrNull(Outcome value) {
  return value == Outcome::kInProgress ? Value() : ToString(value);
}

Value PliesOrNull(std::optional<int> plies) { return plies ? Value(*plies) : Value(); }

std::string PerfectPlay(const Analysis& analysis) {
  if (analysis.value == Outcome::kInProgress) return "The value is not settled.";
  if (analysis.value == Outcome::kDraw) return "With perfect play, it is a draw.";
  const int plies = analysis.plies_to_end.value_or(0);
  return absl::StrCat("With perfect play, ", std::string(ToString(analysis.value)),
                      plies > 0 ? " in " + Counted(plies, "move") : "", ".");
}

Record FieldsOfValue(const Position& position, const Analysis& analysis, bool distance) {
  const bool over = position.outcome() != Outcome::kInProgress;
  Record record = Preamble(position.game());
  record.insert(record.end(), {{"board", position.ToBoard().ToString()},
                               {"status", ToString(position.outcome())},
                               {"to_move", over ? Value() : ToString(position.to_move())},
                               {"value", ValueOrNull(analysis.value)}});
  if (distance) record.push_back({"plies_to_end", PliesOrNull(analysis.plies_to_end)});
  return record;
}

namespace {

// `note`, if it is not empty, is a last paragraph.
Document DescribeValue(const Position& position, const Analysis& analysis, bool distance,
                       const std::string& note) {
  Document document;
  document.data = FieldsOfValue(position, analysis, distance);
  std::vector<std::string> keys = {"board", "to_move", "value"};
  if (distance) keys.emplace_back("plies_to_end");
  document.main_table = TableOfKeys({document.data}, keys);
  document.title = position.game().ToString();
  const Board board = position.ToBoard();
  const bool over = position.outcome() != Outcome::kInProgress;
  if (position.ply() > 0) {
    const std::string turn = absl::StrCat(std::string(ToString(position.to_move())), " to move");
    document.sections = {
        Drawing{"", board, CellsOfLines(board), {over ? "the game is over" : turn}}};
  }
  document.sections.emplace_back(Paragraph{PerfectPlay(analysis)});
  if (!note.empty()) document.sections.emplace_back(Paragraph{note});
  return document;
}

}  // namespace

Document Describe(const Position& position, const Proved& proved, bool distance,
                  const std::optional<std::string>& saved) {
  const Analysis analysis = {proved.value, {}, proved.plies_to_end};
  const Game& game = position.game();
  const std::optional<Cell> move = proved.best_move;
  const Value spoken = move ? SpokenMoves(game, {&*move, 1}).front() : Value();
  Document document = DescribeValue(
      position, analysis, distance,
      move ? absl::StrCat(
                 game.rules().gravity ? "A best column: " : "A best move: ", spoken.Readable(), ".")
           : "");
  document.data.push_back({"best_move", move ? Value(NumberOf(game, *move)) : Value()});
  if (game.rules().gravity) document.data.push_back({"best_column", spoken});
  if (!saved || proved.steps == 0) return document;
  document.sections.emplace_back(Paragraph{absl::StrCat(
      "A proof of ", Counted(proved.steps, "step"), " is checked, and saved as ", *saved, ".")});
  document.data.push_back({"steps", proved.steps});
  return document;
}

Document Describe(const absl::StatusOr<CheckedProof>& checked) {
  Document document;
  if (checked.ok()) {
    document =
        DescribeValue(checked->position, {checked->value, {}}, false,
                      absl::StrCat("The proof holds, in ", Counted(checked->steps, "step"), "."));
    document.data.insert(document.data.end(), {{"holds", true}, {"steps", checked->steps}});
    return document;
  }
  const std::string problem(checked.status().message());
  document.data = {{"version", kVersion}, {"value", {}}, {"holds", false}, {"problem", problem}};
  document.main_table = TableOfKeys({document.data}, {"holds", "problem"});
  document.sections = {Paragraph{absl::StrCat("The proof does not hold: ", problem, ".")}};
  return document;
}

Document DescribeSizes(std::span<const SizeValue> sizes, bool distance) {
  List records;
  Table grid = {.title = "", .headings = {"rows \\ columns"}, .rows = {}};
  for (const auto& [rules, analysis] : sizes) {
    Record record = {{"layers", rules.layers},
                     {"rows", rules.rows},
                     {"cols", rules.cols},
                     {"k", rules.k ? Value(*rules.k) : Value()},
                     {"value", ValueOrNull(analysis.value)}};
    if (distance) record.push_back({"plies_to_end", PliesOrNull(analysis.plies_to_end)});
    records.emplace_back(std::move(record));

    if (rules.cols == sizes.front().rules.cols) {
      grid.rows.push_back({sizes.back().rules.layers > 1
                               ? absl::StrCat(rules.layers, "x", rules.rows)
                               : absl::StrCat(rules.rows)});
    }
    if (grid.rows.size() == 1) grid.headings.push_back(absl::StrCat(rules.cols));
    std::string text(analysis.value == Outcome::kInProgress ? "?" : ToString(analysis.value));
    if (distance && analysis.value != Outcome::kInProgress && analysis.value != Outcome::kDraw)
      text += analysis.plies_to_end ? absl::StrCat(" in ", *analysis.plies_to_end) : " in ?";
    grid.rows.back().emplace_back(text);
  }

  const Rules& rules = sizes.back().rules;
  Document document;
  document.data = FieldsOfFlags(rules);
  document.data.insert(document.data.begin(), {"version", kVersion});
  if (rules.shape) document.data.push_back({"shape", *rules.shape});
  document.data.push_back({"sizes", records});
  std::vector<std::string> keys;
  for (const Field& field : *records.front().get<Record>()) keys.push_back(field.key);
  document.main_table = TableOfKeys(records, keys);
  const bool one_k = sizes.front().rules.k == rules.k;
  document.title = absl::StrCat("Values with ",
                                rules.shape ? "the shape " + *rules.shape
                                : one_k     ? absl::StrCat("k=", *rules.k)
                                            : "the usual k of each size",
                                FlagLabels(rules));
  document.sections = {grid};
  return document;
}

}  // namespace noughts::internal
