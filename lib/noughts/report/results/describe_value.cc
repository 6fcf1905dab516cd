#include "noughts/report/results/describe_value.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/version.h"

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
  document.data = {{"version", kVersion}, {"misere", rules.misere}, {"gravity", rules.gravity},
                   {"wrap", rules.wrap},  {"exact", rules.exact},   {"sizes", records}};
  if (rules.shape) document.data.insert(document.data.end() - 1, {"shape", *rules.shape});
  std::vector<std::string> keys;
  for (const Field& field : *records.front().get<Record>()) keys.push_back(field.key);
  document.main_table = TableOfKeys(records, keys);
  const bool one_k = sizes.front().rules.k == rules.k;
  document.title = absl::StrCat("Values with ",
                                rules.shape ? "the shape " + *rules.shape
                                : one_k     ? absl::StrCat("k=", *rules.k)
                                            : "the usual k of each size",
                                rules.gravity ? ", gravity" : "", rules.wrap ? ", wrap" : "",
                                rules.exact ? ", exact" : "", rules.misere ? ", misère" : "");
  document.sections = {grid};
  return document;
}

}  // namespace noughts::internal
