#include "noughts/notation/form.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "noughts/engine/shape.h"

namespace noughts::internal {
namespace {

// A game with a move on each line.
void CutColumn(const Spelling& spelling, Cursor& cursor, RowVisitor visit) {
  std::vector<std::string> moves;
  FieldRow row;
  for (absl::string_view line; cursor.NextLine(line);) {
    if (Bare(line).empty() || IsComment(line, spelling)) continue;
    if (moves.empty() && absl::ascii_isalpha(Bare(line).front())) continue;
    if (moves.size() == kMaxColumns) return;  // No game is so long, so this is not its form.
    if (moves.empty()) row.line = cursor.line() - 1;
    moves.emplace_back(line);
  }
  row.fields.assign(moves.begin(), moves.end());
  row.lines = static_cast<int>(moves.size());
  if (!moves.empty()) visit(row);
}

}  // namespace

bool FieldRow::blank() const {
  return problem.empty() && std::ranges::all_of(fields, [](absl::string_view text) {
           return absl::StripAsciiWhitespace(text).empty();
         });
}

void CutRows(Form& form, const Spelling& spelling, Cursor& cursor, RowVisitor visit) {
  switch (form.kind) {
    case Form::Kind::kTable:
      return CutTable(form, spelling, cursor, visit);
    case Form::Kind::kGrids:
      return CutGrids(spelling, cursor, visit);
    case Form::Kind::kColumn:
      return CutColumn(spelling, cursor, visit);
    case Form::Kind::kJson:
      return CutJson(form, spelling, cursor, visit);
  }
}

bool IsComment(absl::string_view line, const Spelling& spelling) {
  line = absl::StripLeadingAsciiWhitespace(line);
  if (absl::StartsWith(line, "```")) return true;
  if (line.empty() || (line[0] != '#' && line[0] != '%' && !absl::StartsWith(line, "//"))) {
    return false;
  }
  return spelling.TokenOf(spelling.FirstCell(line)) == kUnknown;
}

Sample::Sample(Form form, const Spelling& spelling, Head head, size_t most_rows)
    : form_(std::move(form)) {
  // JSON's rows have a field for every name, so their total is limited too.
  constexpr size_t kMostFields = 1 << 20;
  Cursor cursor(head);
  std::map<size_t, size_t> widths;
  size_t fields = 0;
  CutRows(form_, spelling, cursor, [&](const FieldRow& row) {
    std::string& text = texts_.emplace_back();
    for (const absl::string_view field : row.fields) text.append(field.data(), field.size());
    size_t at = 0;
    for (absl::string_view& field : rows_.emplace_back(row).fields) {
      field = absl::string_view(text).substr(at, field.size());
      at += field.size();
    }
    // A title is short, and should not outvote a table of one row.
    if (!row.blank()) widths[row.fields.size()] += row.fields.size() > 1 ? 3 : 2;
    fields += row.fields.size();
    return rows_.size() < most_rows && fields < kMostFields;
  });
  status_ = cursor.status();
  size_t most = 0;
  for (const auto& [width, votes] : widths) {
    if (votes >= most) width_ = width;
    most = std::max(most, votes);
  }
  if (widths.empty() && !rows_.empty()) width_ = rows_.front().fields.size();
}

std::vector<Form> LineForms(Head head, bool games) {
  std::vector<Form> forms;
  for (const char delimiter : {',', '\t', ';', '|'}) {
    if (absl::StrContains(head.text, delimiter)) forms.push_back({.delimiter = delimiter});
  }
  // Where spaces are cells, the whole line must win a tie.
  forms.push_back({.delimiter = Form::kWholeLine});
  if (absl::StrContains(head.text, "  ")) forms.push_back({.delimiter = Form::kWideSpaces});
  if (head.text.find_first_of(" \t") != absl::string_view::npos) {
    forms.push_back({.delimiter = Form::kSpaces});
  }
  if (games)
    std::ranges::stable_partition(
        forms, [](const Form& form) { return form.delimiter != Form::kWholeLine; });
  forms.push_back({.kind = games ? Form::Kind::kColumn : Form::Kind::kGrids});
  return forms;
}

std::string NameOf(const Form& form) {
  if (form.kind == Form::Kind::kJson) return form.json_lines ? "JSON Lines" : "JSON";
  if (form.kind == Form::Kind::kGrids) return "grids";
  if (form.kind == Form::Kind::kColumn) return "a move on each line";
  switch (form.delimiter) {
    case ',':
      return "comma-separated";
    case ';':
      return "semicolon-separated";
    case '\t':
      return "tab-separated";
    case '|':
      return "bar-separated";
    case Form::kWholeLine:
      return "one on each line";
    default:
      return "space-separated";
  }
}

}  // namespace noughts::internal
