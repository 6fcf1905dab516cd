#include "noughts/verify/runners/convention.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/notation/tokens.h"
#include "noughts/verify/runners/program.h"

namespace noughts::internal {
namespace {

std::string Unquoted(const std::string& symbol) {
  return symbol.size() >= 2 && symbol.front() == '\'' ? symbol.substr(1, symbol.size() - 2)
                                                      : symbol;
}

// Without quotes where it cannot be taken for anything but text.
std::string ShortSymbol(const std::string& symbol) {
  const std::string text = Unquoted(symbol);
  return text.size() == 1 && text != " " && !absl::ascii_isdigit(text[0]) ? text : symbol;
}

}  // namespace

absl::StatusOr<ScriptSymbols> ParseScriptSymbols(const std::string& text) {
  std::vector<std::string> parts = absl::StrSplit(text, ',');
  for (std::string& part : parts) {
    if (part.size() >= 2 && part.front() == '"' && part.back() == '"')
      part.front() = part.back() = '\'';
  }
  if (parts.size() != 3 || parts[0] == parts[1] || parts[0] == parts[2] || parts[1] == parts[2]) {
    return absl::InvalidArgumentError(
        "expected three different values, for X, O and an empty cell, such as 1,-1,0 or X,O,None");
  }
  return ScriptSymbols{parts[0], parts[1], parts[2]};
}

std::vector<std::string> BoardShapes() {
  return {"nested",     "flat",     "ten",    "ten-filled", "dict",   "dict-0", "dict-text",
          "dict-pairs", "dict-own", "string", "rows",       "tuples", "numpy",  "numpy-flat"};
}

std::string Convention::ToString() const {
  std::vector<std::string> words = {
      "--board-as",
      shape,
      "--symbols",
      absl::StrJoin({ShortSymbol(symbols[0]), ShortSymbol(symbols[1]), ShortSymbol(symbols[2])},
                    ","),
      "--call",
      call};
  if (!board_in.empty()) words.insert(words.end(), {"--board-in", board_in});
  if (!player_in.empty()) words.insert(words.end(), {"--player-in", player_in});
  if (answer_in != "result") words.insert(words.end(), {"--answer-in", answer_in});
  return ShellWords(words);
}

bool IsNumbered(const ScriptSymbols& symbols) {
  return Unquoted(symbols[2]) == "number" || Unquoted(symbols[2]) == "index";
}

CheckerTraits Convention::TraitsFor(const std::string& name) const {
  const std::string lower = absl::AsciiStrToLower(name);
  const auto suggests = [&](const char* part) { return absl::StrContains(lower, part); };
  CheckerTraits traits = {
      .per_player = Mentions(call, "player") || !player_in.empty(),
      .needs_moves = Mentions(call, "row") || Mentions(call, "col") || Mentions(call, "cell"),
      .may_invert = std::ranges::any_of(std::array{"continu", "running", "progress", "going",
                                                   "keep", "not", "no_", "active", "play", "still"},
                                        suggests) &&
                    !suggests("player")};
  for (size_t i = 0; i < symbols.size(); ++i) {
    traits.symbols[i] = symbols[i].starts_with('@') ? symbols[i].substr(symbols[i].rfind('.') + 1)
                                                    : Unquoted(symbols[i]);
  }
  return traits;
}

bool Mentions(const std::string& expression, const std::string& variable) {
  return Substitute(expression, {{variable, ""}}) != expression;
}

std::string Substitute(const std::string& expression,
                       const std::vector<std::pair<std::string, std::string>>& values) {
  const auto in_word = [&](size_t at) {
    return absl::ascii_isalnum(expression[at]) || expression[at] == '_';
  };
  std::string text;
  for (size_t at = 0, end = 0; at < expression.size(); at = end) {
    for (end = at + 1; in_word(at) && in_word(end);) ++end;
    const std::string word = expression.substr(at, end - at);
    const auto value = std::ranges::find(values, word, &std::pair<std::string, std::string>::first);
    // Neither a member, nor the name of an argument, nor a loop's own variable.
    const bool variable = (at == 0 || expression[at - 1] != '.') &&
                          (expression[end] != '=' || expression[end + 1] == '=') &&
                          !absl::StrContains(expression, "for " + word + " in");
    text += value != values.end() && variable ? value->second : word;
  }
  return text;
}

}  // namespace noughts::internal
