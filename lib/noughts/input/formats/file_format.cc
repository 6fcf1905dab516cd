#include "noughts/input/formats/file_format.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/notation/move_text.h"

namespace noughts::internal {
namespace {

// A game with a move on each line.
void CutColumn(const Spelling& spelling, Cursor& cursor, RowVisitor visit) {
  std::string moves;
  FieldRow row;
  for (absl::string_view line; cursor.NextLine(line);) {
    if (Bare(line).empty() || IsComment(line, spelling)) continue;
    // A header.
    if (moves.empty() && absl::ascii_isalpha(Bare(line).front()) && !WrittenMove::Parse(line))
      continue;
    if (row.lines++ == kMaxColumns) return;  // No game is so long, so this is not its form.
    if (moves.empty()) row.line = cursor.line() - 1;
    absl::StrAppend(&moves, moves.empty() ? "" : ";", line);
  }
  row.fields = {moves};
  if (!moves.empty()) visit(row);
}

}  // namespace

bool FieldRow::blank() const {
  return problem.empty() && std::ranges::all_of(fields, [](absl::string_view text) {
           return absl::StripAsciiWhitespace(text).empty();
         });
}

void ParseRows(FileFormat& format, const Spelling& spelling, Cursor& cursor, RowVisitor visit) {
  switch (format.kind) {
    case FileFormat::Kind::kTable:
      return ParseTable(format, spelling, cursor, visit);
    case FileFormat::Kind::kGrids:
      return ParseGrids(spelling, cursor, visit);
    case FileFormat::Kind::kColumn:
      return CutColumn(spelling, cursor, visit);
    case FileFormat::Kind::kJson:
      return ParseJson(format, spelling, cursor, visit);
    case FileFormat::Kind::kPsq:
    case FileFormat::Kind::kRec:
      return ParsePsq(format.kind == FileFormat::Kind::kRec, cursor, visit);
    case FileFormat::Kind::kPgn:
      return ParsePgn(cursor, visit);
    case FileFormat::Kind::kSgf:
      return ParseSgf(cursor, visit);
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

Sample::Sample(FileFormat format, const Spelling& spelling, Head head, size_t most_rows)
    : format_(std::move(format)) {
  // JSON's rows have a field for every name, so their total is limited too.
  constexpr size_t kMostFields = 1 << 20;
  Cursor cursor(head);
  std::map<size_t, size_t> widths;
  size_t fields = 0;
  ParseRows(format_, spelling, cursor, [&](const FieldRow& row) {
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

std::vector<FileFormat> TableFormats(Head head) {
  std::vector<FileFormat> forms;
  for (const char delimiter : {',', '\t', ';', '|'}) {
    if (absl::StrContains(head.text, delimiter)) forms.push_back({.delimiter = delimiter});
  }
  // Where spaces are cells, the whole line must win a tie.
  forms.push_back({.delimiter = FileFormat::kWholeLine});
  if (absl::StrContains(head.text, "  ")) forms.push_back({.delimiter = FileFormat::kWideSpaces});
  if (head.text.find_first_of(" \t") != absl::string_view::npos) {
    forms.push_back({.delimiter = FileFormat::kSpaces});
  }
  return forms;
}

std::string NameOf(const FileFormat& format) {
  constexpr std::array kNames = {"",
                                 "grids",
                                 "one game, with a move on each line",
                                 "JSON",
                                 "Piskvork's record",
                                 "Gomocup's .rec",
                                 "SGF, main lines only",
                                 "PGN, main lines only"};
  if (format.json_lines) return "JSON Lines";
  if (format.kind != FileFormat::Kind::kTable) return kNames[static_cast<size_t>(format.kind)];
  if (format.delimiter == FileFormat::kWholeLine) return "one on each line";
  constexpr std::array kDelimiters = {"comma", "semicolon", "tab", "bar", "space"};
  const size_t known = absl::string_view(",;\t|").find(format.delimiter);
  return std::string(kDelimiters[std::min(known, kDelimiters.size() - 1)]) + "-separated";
}

}  // namespace noughts::internal
