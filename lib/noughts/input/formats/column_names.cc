#include "noughts/input/formats/column_names.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/base/numbers.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

using NameList = std::initializer_list<absl::string_view>;

// Earlier words rank higher, and a whole word higher than any part of a name.
int RankAmong(absl::string_view name, NameList words) {
  const std::string squeezed = Squeezed(name);
  int rank = 0;
  int place = static_cast<int>(words.size());
  for (const absl::string_view word : words) {
    if (squeezed == word || squeezed == absl::StrCat(word, "s")) return 1 + place;
    if (absl::StrContains(squeezed, word)) rank = 1;
    --place;
  }
  return rank;
}

}  // namespace

std::string Squeezed(absl::string_view text) {
  std::string squeezed;
  for (const char c : text) {
    if (absl::ascii_isalnum(c)) squeezed.push_back(absl::ascii_tolower(c));
  }
  return squeezed;
}

int BoardRank(absl::string_view name) {
  return RankAmong(name, {"board", "position", "state", "grid", "cell", "square", "observation"});
}

int GameRank(absl::string_view name) {
  return RankAmong(name, {"move", "action", "history", "sequence", "game"});
}

bool NamesLabel(absl::string_view name) {
  return Squeezed(name) == "y" ||
         RankAmong(name, {"label", "class", "status", "result", "win", "won", "outcome", "expected",
                          "target", "verdict", "over", "terminal", "finished", "valid", "legal"}) >
             0;
}

bool NamesSomethingElse(absl::string_view name) {
  return RankAmong(name, {"id", "index", "no", "row", "line", "n", "ply", "game", "gameid"}) > 1 ||
         RankAmong(name, {"player", "turn", "move", "action", "decision", "unnamed", "depth",
                          "score", "next"}) > 0;
}

bool NamesMover(absl::string_view name) {
  return RankAmong(name, {"turn", "mark", "side"}) > 1 ||
         RankAmong(name, {"player", "tomove", "mover", "toplay"}) > 0;
}

std::optional<size_t> FindColumn(const std::vector<std::string>& names, absl::string_view wanted,
                                 size_t width) {
  const std::optional<int> number = WholeNumber(wanted);
  if (number && *number >= 1 && static_cast<size_t>(*number) <= width) return *number - 1;
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    found = std::ranges::find_if(names,
                                 [&](auto& name) { return absl::EqualsIgnoreCase(name, wanted); });
  }
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

std::vector<size_t> FindColumns(const std::vector<std::string>& names, absl::string_view wanted,
                                size_t width) {
  if (const std::optional<size_t> column = FindColumn(names, wanted, width)) return {*column};
  std::vector<size_t> columns;
  for (const absl::string_view part : absl::StrSplit(wanted, ',')) {
    const std::pair<std::string, std::string> ends = absl::StrSplit(part, absl::MaxSplits('-', 1));
    const std::optional<size_t> one = FindColumn(names, part, width);
    const std::optional<size_t> first = one ? one : FindColumn(names, ends.first, width);
    const std::optional<size_t> last = one ? one : FindColumn(names, ends.second, width);
    if (!first || !last || *first > *last || (!one && ends.second.empty())) return {};
    for (size_t column = *first; column <= *last; ++column) columns.push_back(column);
  }
  return columns;
}

absl::StatusOr<size_t> RequireColumn(const std::string& option,
                                     const std::vector<std::string>& names,
                                     const std::string& wanted, size_t width) {
  width = std::max(width, names.size());
  if (const std::optional<size_t> column = FindColumn(names, wanted, width)) return *column;
  const auto quote = [](std::string* text, const std::string& name) { *text += Excerpt(name); };
  return absl::InvalidArgumentError(
      absl::StrCat(option, " ", Excerpt(wanted), " is not one of its ", Counted(width, "column"),
                   names.empty() ? "; they have no names, so give a number"
                                 : ": " + absl::StrJoin(names, ", ", quote)));
}

std::vector<size_t> InOrderOfNames(const std::vector<std::string>& names,
                                   std::vector<size_t> columns) {
  std::map<int, size_t> by_number;
  for (const size_t column : columns) {
    std::string digits = column < names.size() ? names[column] : "";
    std::erase_if(digits, [](char c) { return !absl::ascii_isdigit(c); });
    if (!by_number.emplace(WholeNumber(digits).value_or(-1), column).second) return columns;
  }
  std::ranges::transform(by_number, columns.begin(), [](const auto& each) { return each.second; });
  return columns;
}

std::string DescribeColumn(const std::vector<std::string>& names, size_t column) {
  const bool named = column < names.size() && !names[column].empty();
  return absl::StrCat("column ", column + 1, named ? " (" + Excerpt(names[column]) + ")" : "");
}

}  // namespace noughts::internal
