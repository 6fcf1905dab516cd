#include "noughts/document/render.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace noughts::internal {
namespace {

bool IsFormula(const std::string& text) {
  if (text.empty() || std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos)
    return false;
  const bool signed_number = (text.front() == '+' || text.front() == '-') && text.size() > 1 &&
                             text.find_first_not_of("0123456789", 1) == std::string::npos;
  return !signed_number;
}

}  // namespace

void AppendCsvRow(const List& row, std::string& out) {
  for (const Value& value : row) {
    if (&value != row.data()) out += ',';
    std::string text = value.Plain();
    if (IsFormula(text)) text.insert(0, 1, '\'');
    if (!std::ranges::all_of(text, absl::ascii_isprint)) text = Printable(text);
    if (text.find_first_of(",;\"") == std::string::npos) {
      out += text;
    } else {
      out.append(1, '"').append(absl::StrReplaceAll(text, {{"\"", "\"\""}})).append(1, '"');
    }
  }
  out += '\n';
}

std::string RenderCsv(const Table& table) {
  std::string out;
  AppendCsvRow(List(table.headings.begin(), table.headings.end()), out);
  for (const List& row : table.rows) AppendCsvRow(row, out);
  return out;
}

}  // namespace noughts::internal
