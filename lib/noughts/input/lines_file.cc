#include "noughts/notation/partial_rules.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/boards.h"
#include "noughts/notation/source.h"
#include "noughts/notation/tokens.h"
#include "noughts/rules/winning_sets.h"

namespace noughts::internal {
namespace {

constexpr size_t kMostLinesFileBytes = size_t{16} << 20;

std::vector<absl::string_view> WordsOfRow(absl::string_view row) {
  return absl::StrSplit(row, absl::ByAnyChar(" \t,;|\"'"), absl::SkipEmpty());
}

// "cell1,cell2,cell3" is one, but not "a1 b2 c3".
bool IsLinesHeader(absl::string_view row) {
  return std::ranges::all_of(WordsOfRow(row), [](absl::string_view word) {
    return absl::ascii_isalpha(word[0]) && (word.size() == 1 || !absl::ascii_isdigit(word[1]));
  });
}

class SetCollector {
 public:
  SetCollector(const std::string& path, PartialRules& hint)
      : path_(path), sets_(hint.rules.lines.emplace()), places_(hint.line_places) {}

  absl::Status AddRow(absl::string_view row) {
    ++line_;
    const size_t comment = std::min(row.find('#'), row.size());
    const std::vector<absl::string_view> after = WordsOfRow(row.substr(comment));
    if (!after.empty() && IsSpreadsheetError(absl::StripAsciiWhitespace(after[0])))
      return AddCells(after[0]);
    row = absl::StripAsciiWhitespace(row.substr(0, comment));
    if (sets_.empty() && set_.empty() && IsLinesHeader(row)) return absl::OkStatus();

    // Semicolons part the cells of a spreadsheet's row, but the sets of "1 2 3; 4 5 6".
    const std::vector<absl::string_view> fields = absl::StrSplit(row, ';');
    const bool parts_sets = std::ranges::any_of(
        fields, [](absl::string_view field) { return WordsOfRow(field).size() > 1; });
    const absl::string_view stops = parts_sets ? "[](){};" : "[](){}";
    for (absl::string_view rest = row;;) {
      const size_t stop = rest.find_first_of(stops);
      NOUGHTS_RETURN_IF_ERROR(AddCells(rest.substr(0, stop)));
      if (stop == absl::string_view::npos) break;
      depth_ += absl::StrContains("[({", rest[stop]) ? 1 : rest[stop] == ';' ? 0 : -1;
      if (depth_ < 0) return Refuse("a bracket is closed that was not opened");
      NOUGHTS_RETURN_IF_ERROR(EndSet());
      rest.remove_prefix(stop + 1);
    }
    // Within brackets, a comma carries a set on to the next row.
    return depth_ > 0 && absl::EndsWith(row, ",") ? absl::OkStatus() : EndSet();
  }

  absl::Status Finish() const {
    if (depth_ > 0) return Refuse("the file ends before its last bracket is closed");
    if (!sets_.empty()) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        path_, ": it has no winning set; each row should be cell numbers, such as 1 5 9"));
  }

 private:
  std::string Place() const { return absl::StrCat(path_, ":", line_); }

  absl::Status Refuse(absl::string_view reason) const {
    return absl::InvalidArgumentError(absl::StrCat(Place(), ": ", reason));
  }

  absl::Status AddCells(absl::string_view text) {
    for (const absl::string_view word : WordsOfRow(text)) {
      const std::optional<int> number = WholeNumber(word);
      if (!number) return Refuse(absl::StrCat(Excerpt(word), " is not a cell number"));
      set_.push_back(*number);
    }
    return absl::OkStatus();
  }

  absl::Status EndSet() {
    if (set_.empty()) return absl::OkStatus();
    if (std::cmp_greater_equal(sets_.size(), kMaxListedSets))
      return Refuse(absl::StrCat("there are too many winning sets; the limit is ", kMaxListedSets));
    sets_.push_back(std::exchange(set_, {}));
    places_.push_back(Place());
    return absl::OkStatus();
  }

  const std::string& path_;
  std::vector<std::vector<int>>& sets_;
  std::vector<std::string>& places_;
  std::vector<int> set_;
  int line_ = 0;
  int depth_ = 0;
};

absl::StatusOr<std::string> TextOfLinesFile(const std::string& path, const std::string& encoding) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto source, Source::Open(path, encoding));
  std::string text;
  while (!source->done()) {
    NOUGHTS_RETURN_IF_ERROR(source->ReadMore(text));
    if (text.size() > kMostLinesFileBytes)
      return absl::InvalidArgumentError("it is too long for a file of lines; the limit is 16 MB");
  }
  return absl::StrReplaceAll(text, {{"\u00A0", " "}});
}

}  // namespace

}  // namespace noughts::internal

namespace noughts {

absl::Status ReadLinesFile(const std::string& path, PartialRules& hint,
                           const std::string& encoding) {
  const absl::StatusOr<std::string> text = internal::TextOfLinesFile(path, encoding);
  if (!text.ok()) return internal::Blame(path, text.status());
  internal::SetCollector collector(path, hint);
  for (const absl::string_view row :
       absl::StrSplit(absl::StripTrailingAsciiWhitespace(*text), '\n'))
    NOUGHTS_RETURN_IF_ERROR(collector.AddRow(row));
  return collector.Finish();
}

}  // namespace noughts
