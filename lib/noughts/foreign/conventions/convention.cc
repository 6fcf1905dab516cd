#include "noughts/foreign/conventions/convention.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/foreign/conventions/names.h"

namespace noughts::internal {
namespace {

bool IsInWord(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// Without quotes where it cannot be taken for anything but text.
std::string SymbolList(std::span<const std::string> symbols) {
  return absl::StrJoin(symbols, ",", [](std::string* list, const std::string& symbol) {
    const std::string text = Unquoted(symbol);
    *list += text.size() == 1 && text != " " && !absl::ascii_isdigit(text[0]) ? text : symbol;
  });
}

}  // namespace

std::string SpellSymbol(const std::string& text) {
  int64_t number = 0;
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && absl::StrContains("'\"", text[0]);
  if (quoted) return absl::StrCat("'", text.substr(1, text.size() - 2), "'");
  if (text == "null") return "None";
  const bool integer =
      text.find_first_not_of("-0123456789") == std::string::npos && absl::SimpleAtoi(text, &number);
  const bool plain = integer || text == "None" || text == "undefined" || IsNumbered(text) ||
                     (text.size() > 1 && text[0] == '@');
  return plain ? text : absl::StrCat("'", text, "'");
}

absl::StatusOr<Names> ParseSymbolList(const std::string& text, size_t count) {
  Names parts = absl::StrSplit(text, ',');
  for (std::string& part : parts) part = SpellSymbol(part);
  if (parts.size() == count && std::set(parts.begin(), parts.end()).size() == count) return parts;
  return absl::InvalidArgumentError(
      count == 2 ? "expected two different values, for X and O, such as 1,2"
                 : "expected three different values, for X, O and an empty cell, such as 1,-1,0 or "
                   "X,O,None");
}

bool IsTextSymbol(const std::string& symbol) { return symbol.starts_with('\''); }

std::string Unquoted(const std::string& symbol) {
  return IsTextSymbol(symbol) ? symbol.substr(1, symbol.size() - 2) : symbol;
}

bool IsNumbered(const std::string& symbol) {
  return Unquoted(symbol) == "number" || Unquoted(symbol) == "index";
}

std::string EmptyAt(const std::string& symbol, int cell) {
  if (!IsNumbered(symbol)) return symbol;
  const std::string number = absl::StrCat(cell + (Unquoted(symbol) == "number" ? 1 : 0));
  return IsTextSymbol(symbol) ? absl::StrCat("'", number, "'") : number;
}

NamePairs Convention::Assignments() const {
  NamePairs all;
  if (!board_in.empty()) all.emplace_back(board_in, "board");
  if (!player_in.empty()) all.emplace_back(player_in, "player");
  all.insert(all.end(), sets.begin(), sets.end());
  return all;
}

bool Convention::Uses(const std::string& variable) const {
  std::string code = call;
  for (const auto& assignment : Assignments()) absl::StrAppend(&code, " ", assignment.second);
  return Substitute(code, {{variable, ""}}) != code;
}

std::string Convention::ToString() const {
  if (OptionsAreKeywords()) {
    return absl::StrCat(OptionText("board_as", shape), ", symbols=(", absl::StrJoin(symbols, ", "),
                        ")", bottom_up ? ", " + OptionText("row_order", "bottom-up") : "");
  }
  Names words = {"--board-as", shape, "--symbols", SymbolList(symbols), "--call", call};
  if (!board_in.empty()) words.insert(words.end(), {"--board-in", board_in});
  if (!player_in.empty()) words.insert(words.end(), {"--player-in", player_in});
  if (!players.empty()) words.insert(words.end(), {"--players", SymbolList(players)});
  for (const auto& [name, value] : sets)
    words.insert(words.end(), {"--set", absl::StrCat(name, "=", value)});
  if (answer_in != "result") words.insert(words.end(), {"--answer-in", answer_in});
  if (bottom_up) words.insert(words.end(), {"--row-order", "bottom-up"});
  return ShellWords(words);
}

CheckerTraits Convention::TraitsFor(const std::string& name) const {
  CheckerTraits traits = {.per_player = Uses("player") || Uses("stones"),
                          .needs_moves = Uses("row") || Uses("col") || Uses("cell"),
                          .may_invert = true_in_play || SuggestsPlayGoesOn(name),
                          .colours = colours};
  for (size_t i = 0; i < symbols.size(); ++i) {
    traits.symbols[i] = symbols[i].starts_with('@')
                            ? symbols[i].substr(symbols[i].find_last_of("@.:") + 1)
                            : Unquoted(symbols[i]);
  }
  return traits;
}

Names IdentifiersIn(const std::string& expression) {
  std::string spaced = expression;
  std::ranges::replace_if(spaced, [](char c) { return !IsInWord(c); }, ' ');
  return absl::StrSplit(spaced, ' ', absl::SkipEmpty());
}

std::string Substitute(const std::string& expression, const NamePairs& values) {
  std::string text;
  for (size_t at = 0, end = 0; at < expression.size(); at = end) {
    for (end = at + 1; IsInWord(expression[at]) && IsInWord(expression[end]);) ++end;
    const std::string word = expression.substr(at, end - at);
    const auto value = std::ranges::find(values, word, &NamePairs::value_type::first);
    // Neither a member, nor the name of an argument, nor a loop's own variable.
    const bool variable = (at == 0 || expression[at - 1] != '.') &&
                          (expression[end] != '=' || expression[end + 1] == '=') &&
                          !absl::StrContains(expression, "for " + word + " in");
    text += value != values.end() && variable ? value->second : word;
  }
  return text;
}

}  // namespace noughts::internal
