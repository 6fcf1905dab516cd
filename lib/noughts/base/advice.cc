#include "noughts/base/advice.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace noughts::internal {
namespace {

bool for_command_line = false;

}  // namespace

void SpellOptionsForCommandLine() { for_command_line = true; }

bool OptionsAreKeywords() { return !for_command_line; }

std::string OptionText(absl::string_view name, absl::string_view value) {
  if (for_command_line) {
    return absl::StrCat(name.size() == 1 ? "-" : "--", absl::StrReplaceAll(name, {{"_", "-"}}),
                        value.empty() || value == "True" ? "" : absl::StrCat(" ", value));
  }
  if (name == "size") {
    if (value.empty()) return "rows and cols";
    return "rows=" + absl::StrReplaceAll(value, {{"x", ", cols="}});
  }
  if (value.empty()) return std::string(name);
  const bool bare =
      value == "True" || value[0] == '\'' || std::ranges::all_of(value, absl::ascii_isdigit);
  return absl::StrCat(name, "=", bare ? "" : "\"", value, bare ? "" : "\"");
}

std::string Advice(absl::string_view text) {
  std::string advice;
  bool in_braces = false;
  for (const absl::string_view part : absl::StrSplit(text, absl::ByAnyChar("{}"))) {
    const std::pair<absl::string_view, absl::string_view> option =
        absl::StrSplit(part, absl::MaxSplits('=', 1));
    advice += std::exchange(in_braces, !in_braces) ? OptionText(option.first, option.second)
                                                   : std::string(part);
  }
  return advice;
}

absl::Status Blame(absl::string_view name, const absl::Status& error) {
  return {error.code(), absl::StrCat(name, ": ", error.message())};
}

std::string ShellWords(const std::vector<std::string>& words) {
  return absl::StrJoin(words, " ", [](std::string* text, const std::string& word) {
    const auto plain = [](char c) {
      return absl::ascii_isalnum(c) || absl::StrContains("_-./,:+@%", c);
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) {
      *text += word;
    } else if (absl::StrContains(word, '\'') &&
               word.find_first_of("\"$`\\!") == std::string::npos) {
      absl::StrAppend(text, "\"", word, "\"");
    } else {
      absl::StrAppend(text, "'", absl::StrReplaceAll(word, {{"'", R"('\'')"}}), "'");
    }
  });
}

}  // namespace noughts::internal
