// CSV and its relatives, ARFF among them.

#include <algorithm>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/notation/board_text.h"

namespace noughts::internal {
namespace {

constexpr size_t kNowhere = absl::string_view::npos;

// Where the quote that opens `text` closes. A doubled quote stands for itself.
size_t ClosingQuote(absl::string_view text, size_t from = 1, char quote = '"') {
  size_t at = text.find(quote, from);
  while (at != kNowhere && at + 1 < text.size() && text[at + 1] == quote) {
    at = text.find(quote, at + 2);
  }
  return at;
}

// Where the list that opens `text` closes, or the last of a series such as "(0, 1) (2, 2)".
size_t ClosingBracket(absl::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '[' || text[at] == '(') ++depth;
    if ((text[at] == ']' || text[at] == ')') && --depth == 0 &&
        !absl::StartsWith(absl::StripLeadingAsciiWhitespace(text.substr(at + 1, 2)), "("))
      return at;
  }
  return kNowhere;
}

class LineCutter {
 public:
  explicit LineCutter(char delimiter)
      : delimiter_(delimiter),
        spaced_(delimiter == FileFormat::kSpaces || delimiter == FileFormat::kWideSpaces) {}

  // False if the line ends inside a quoted field; the quote is then taken as plain text.
  bool Cut(absl::string_view line, std::vector<absl::string_view>& fields) {
    fields.clear();
    if (!unquoted_.empty()) unquoted_.clear();
    closed_ = true;
    if (spaced_) line = absl::StripAsciiWhitespace(line);
    while (fields.size() <= kMaxColumns) {
      const size_t end = TakeField(line, fields);
      if (end >= line.size()) break;
      line.remove_prefix(end + 1);
      if (spaced_) line = absl::StripLeadingAsciiWhitespace(line);
    }
    return closed_;
  }

  bool EndsField(absl::string_view rest) const {
    if (!spaced_) rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    return rest.empty() || rest[0] == '\n' || End(rest, 0) == 0;
  }

 private:
  size_t End(absl::string_view text, size_t at) const {
    if (!spaced_) {
      while (at < text.size() && text[at] != delimiter_) ++at;
      return at;
    }
    if (delimiter_ == FileFormat::kWideSpaces) return std::min(text.find("  ", at), text.size());
    at = std::min(text.find_first_of(" \t", at), text.size());
    // A status of two words is one field.
    for (const absl::string_view word : {" wins", " won", " progress"}) {
      if (absl::StartsWithIgnoreCase(text.substr(at), word)) return End(text, at + 1);
    }
    return at;
  }

  size_t TakeField(absl::string_view text, std::vector<absl::string_view>& fields) {
    size_t start = 0;
    while (start < text.size() && text[start] == ' ') ++start;
    const absl::string_view rest = text.substr(start);
    const char first = rest.empty() ? '\0' : rest.front();
    size_t from = 0;
    if (first == '"' || first == '\'') {
      const size_t close = ClosingQuote(rest, 1, first);
      if (close != kNowhere && EndsField(rest.substr(close + 1))) {
        absl::string_view inside = rest.substr(1, close - 1);
        if (absl::StrContains(inside, "\"\"")) {
          inside = unquoted_.emplace_back(absl::StrReplaceAll(inside, {{"\"\"", "\""}}));
        }
        fields.push_back(inside);
        return End(text, start + close + 1);
      }
      closed_ &= close != kNowhere || first != '"';
    } else if (first == '[' || first == '(') {
      if (const size_t close = ClosingBracket(rest); close != kNowhere) from = start + close;
    }
    const size_t end = End(text, from);
    fields.push_back(text.substr(0, end));
    return end;
  }

  char delimiter_;
  bool spaced_;
  bool closed_ = true;
  std::deque<std::string> unquoted_;
};

// "@attribute NAME TYPE" gives NAME.
std::string AttributeName(absl::string_view rest) {
  rest = absl::StripLeadingAsciiWhitespace(rest);
  const bool quoted = absl::StartsWith(rest, "'") || absl::StartsWith(rest, "\"");
  return std::string(
      Bare(rest.substr(0, quoted ? rest.find(rest[0], 1) : rest.find_first_of(" \t{"))));
}

// A remark must hide no field. In ARFF, '%' starts one wherever it stands.
absl::string_view WithoutRemark(absl::string_view line, char delimiter, bool arff,
                                const Spelling& spelling) {
  const size_t at = line.find(arff ? '%' : '#');
  if (at == kNowhere || at == 0 || std::ranges::count(line.substr(0, at), '"') % 2 == 1)
    return line;
  if (arff)
    return std::ranges::count(line.substr(0, at), '\'') % 2 == 1 ? line : line.substr(0, at);
  const absl::string_view remark = line.substr(at);
  const bool spaced = delimiter == FileFormat::kSpaces || delimiter == FileFormat::kWideSpaces;
  const bool fields = spaced ? remark.size() > 1 && !absl::ascii_isblank(remark[1])
                             : absl::StrContains(remark, delimiter);
  return absl::ascii_isblank(line[at - 1]) && !fields && IsComment(remark, spelling)
             ? line.substr(0, at - 1)
             : line;
}

// Whether a line that looks like a comment has the form of a row, as "#1,XO.X.O..." does.
bool IsRowAfterAll(absl::string_view line, const FileFormat& format, const Spelling& spelling) {
  constexpr int kFewestCells = 9;
  line = absl::StripLeadingAsciiWhitespace(line);
  const bool spaced =
      format.delimiter == FileFormat::kSpaces || format.delimiter == FileFormat::kWideSpaces;
  if (line.size() < 2 || line[0] != '#' || (spaced && absl::ascii_isblank(line[1]))) return false;
  std::vector<absl::string_view> fields;
  LineCutter cutter(format.delimiter);
  cutter.Cut(line, fields);
  if (IsSpreadsheetError(fields.front())) return true;
  int cells = 0;
  RawBoard board;
  for (const absl::string_view field : std::span(fields).subspan(1)) {
    const Token token = spelling.TokenOf(field);
    cells = token == kUnknown ? 0 : cells + (token == kNothing ? 0 : 1);
    if (cells == kFewestCells || (absl::ascii_isdigit(line[1]) && !spaced) ||
        (SplitBoard(field, spelling, board) && board.cells.size() >= kFewestCells))
      return true;
  }
  return false;
}

}  // namespace

void ParseTable(const FileFormat& format, const Spelling& spelling, Cursor& cursor,
                RowVisitor visit) {
  // A quoted field may run over several lines if it closes this soon. A stray quote then costs one
  // row, and not the rest of the file.
  constexpr size_t kLongestQuote = 1 << 14;
  LineCutter cutter(format.delimiter);
  std::vector<std::string> attributes;
  std::string joined;
  FieldRow row;
  for (absl::string_view line; cursor.NextLine(line);) {
    if (line.empty() || line == "\x1A") continue;
    if (IsComment(line, spelling) && !IsRowAfterAll(line, format, spelling)) continue;
    if (format.delimiter == '|' && IsRule(line, false)) continue;
    row.line = cursor.line() - 1;
    row.lines = 1;
    const absl::string_view start = absl::StripLeadingAsciiWhitespace(line);
    if (absl::StartsWithIgnoreCase(start, "@attribute")) {
      if (attributes.size() < kMaxColumns) attributes.push_back(AttributeName(start.substr(10)));
      continue;
    }
    if (absl::StartsWithIgnoreCase(start, "@data")) {
      row.fields.assign(attributes.begin(), attributes.end());
    } else if (!cutter.Cut(WithoutRemark(line, format.delimiter, !attributes.empty(), spelling),
                           row.fields)) {
      joined = std::string(line);
      for (bool closed = false; !closed && joined.size() < kLongestQuote;) {
        const absl::string_view ahead = cursor.Ahead(kLongestQuote).substr(0, kLongestQuote);
        const size_t close = ClosingQuote(ahead, 0);
        if (close == kNowhere || !cutter.EndsField(ahead.substr(close + 1))) break;
        for (auto ends = std::ranges::count(ahead.substr(0, close), '\n');
             ends >= 0 && cursor.NextLine(line); --ends, ++row.lines) {
          joined.append("\n").append(line.data(), line.size());
        }
        closed = cutter.Cut(joined, row.fields) || cursor.cut();
      }
      cutter.Cut(joined, row.fields);
    }
    row.problem =
        row.fields.size() > kMaxColumns ? "it has more than the limit of 1,000 columns" : "";
    if (!visit(row)) return;
  }
}

}  // namespace noughts::internal
