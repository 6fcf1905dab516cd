#include "noughts/report/rows_writer.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/version.h"
#include "noughts/document/render.h"

namespace noughts::internal {

void RowsWriter::Start(std::string& out) {
  if (std::exchange(started_, true)) return;
  if (format_ == RowsFormat::kCsv) AppendCsvRow(List(keys_.begin(), keys_.end()), out);
  if (format_ == RowsFormat::kJson)
    absl::StrAppend(&out, "{\n  \"version\": \"", std::string(kVersion), "\",\n  \"boards\": [");
}

void RowsWriter::Add(const Record& row, bool lost, std::string& out) {
  const bool first = !started_;
  Start(out);
  if (format_ == RowsFormat::kJson || format_ == RowsFormat::kJsonLines) {
    if (format_ == RowsFormat::kJson) out += first ? "\n    " : ",\n    ";
    AppendJson(row, out);
    if (format_ == RowsFormat::kJsonLines) out += '\n';
  } else if (format_ == RowsFormat::kCsv) {
    AppendCsvRow(TableOfKeys({row}, keys_).rows.front(), out);
  } else if (format_ == RowsFormat::kMarkdown) {
    held_.emplace_back(row);
  } else {
    std::vector<std::string> parts;
    for (const Field& field : row) {
      if (std::ranges::count(keys_, field.key) == 0 || (lost && field.key.starts_with("best_")))
        continue;
      parts.push_back(absl::StrCat(absl::StrReplaceAll(field.key, {{"_", " "}}), " ",
                                   field.value.IsNull() ? "?" : field.value.Readable()));
    }
    Document line;
    line.sections = {Listing{"", {absl::StrJoin(parts, "  ")}}};
    absl::StrAppend(&out, absl::StripLeadingAsciiWhitespace(Render(line, Format::kText)));
  }
}

void RowsWriter::Finish(std::string& out) {
  Start(out);
  if (format_ == RowsFormat::kJson) out += "\n  ]\n}\n";
  if (format_ != RowsFormat::kMarkdown) return;
  Document document;
  document.sections = {TableOfKeys(held_, keys_)};
  out += Render(document, Format::kMarkdown);
}

}  // namespace noughts::internal
