#include "noughts/notation/tokens.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"

namespace noughts::internal {
namespace {

constexpr std::array<Token, 256> kTokenOfByte = [] {
  std::array<Token, 256> tokens{};
  tokens.fill(kUnknown);
  for (Token digit = 0; digit < 10; ++digit) tokens['0' + digit] = digit;
  for (const char blank : {'.', '_', '-', 'b', 'B', 'e', 'E', '*'}) tokens[blank] = kBlank;
  tokens['x'] = tokens['X'] = kLetterX;
  tokens['o'] = tokens['O'] = kLetterO;
  tokens[' '] = kNothing;
  return tokens;
}();

bool IsContinuationByte(char byte) { return (byte & 0xC0) == 0x80; }

Token UsualToken(absl::string_view text) {
  if (text.size() > 1) text = Bare(text);
  if (text.size() == 3 && text.front() == '_' && text.back() == '_') text = text.substr(1, 1);
  if (text.empty()) return kNothing;
  if (text.size() == 1) return kTokenOfByte[static_cast<uint8_t>(text.front())];
  if (const std::optional<int> number = WholeNumber(text)) {
    // "012" is a row of cells.
    const bool padded = text.front() == '0' && absl::ascii_isdigit(text[1]);
    return *number >= -1 && *number <= kMaxCells && !padded ? static_cast<Token>(*number)
                                                            : kUnknown;
  }
  static constexpr std::array<std::pair<absl::string_view, Token>, 20> kWords = {
      {{"null", kBlank},  {"none", kBlank}, {"nan", kBlank}, {"empty", kBlank},
       {"blank", kBlank}, {"·", kBlank},    {"•", kBlank},   {"–", kBlank},
       {"—", kBlank},     {"⬜", kBlank},   {"×", kLetterX}, {"✕", kLetterX},
       {"✗", kLetterX},   {"❌", kLetterX}, {"○", kLetterO}, {"◯", kLetterO},
       {"⭕", kLetterO},  {"nil", kBlank},  {"−1", -1},      {"\u00A0", kNothing}}};
  for (const auto& [word, token] : kWords) {
    if (absl::EqualsIgnoreCase(text, word)) return token;
  }
  return kUnknown;
}

}  // namespace

Token Spelling::TokenOf(absl::string_view text) const {
  if (!symbols) return UsualToken(text);
  constexpr std::array<Token, 3> kMeanings = {kLetterX, kLetterO, kBlank};
  text = Bare(text);
  for (size_t i = 0; i < kMeanings.size(); ++i) {
    if (text == (*symbols)[i]) return kMeanings[i];
  }
  const std::optional<int> number = WholeNumber(text);
  for (size_t i = 0; i < kMeanings.size(); ++i) {
    const std::string& symbol = (*symbols)[i];
    if (number ? number == WholeNumber(symbol) : absl::EqualsIgnoreCase(text, symbol)) {
      return kMeanings[i];
    }
  }
  return kUnknown;
}

absl::string_view Spelling::FirstCell(absl::string_view text) const {
  size_t length = 1;
  while (length < text.size() && IsContinuationByte(text[length])) ++length;
  if (symbols) {
    for (const std::string& symbol : *symbols) {
      if (absl::StartsWith(text, symbol)) length = std::max(length, symbol.size());
    }
  }
  return text.substr(0, length);
}

absl::string_view Bare(absl::string_view text) {
  const auto wraps = [](char c) {
    return c == ' ' || c == '\t' || c == '"' || c == '\'' || c == '[' || c == ']' || c == '(' ||
           c == ')';
  };
  // Python prints bytes as b'x', and SciPy reads ARFF as bytes.
  if (text.size() > 2 && text[0] == 'b' && text[1] == '\'') text.remove_prefix(1);
  while (!text.empty() && wraps(text.front())) text.remove_prefix(1);
  while (!text.empty() && wraps(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<int> WholeNumber(absl::string_view text) {
  const size_t sign = !text.empty() && (text[0] == '-' || text[0] == '+') ? 1 : 0;
  size_t end = sign;
  int number = 0;
  for (; end < text.size() && absl::ascii_isdigit(text[end]); ++end) {
    if (end - sign == 9) return std::nullopt;
    number = number * 10 + (text[end] - '0');
  }
  if (end == sign) return std::nullopt;
  if (end == text.size()) return text[0] == '-' ? -number : number;
  double real = 0;
  if (absl::StrContains(".eE", text[end]) && absl::SimpleAtod(text, &real) &&
      std::abs(real) < 1e9 && real == std::round(real) && !absl::EndsWith(text, "..")) {
    return static_cast<int>(real);
  }
  return std::nullopt;
}

std::string WithoutNumpyTypes(absl::string_view text) {
  std::string plain;
  for (size_t at = text.find("np."); at != absl::string_view::npos; at = text.find("np.")) {
    const absl::string_view call = text.substr(at, 64);
    const size_t open = call.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", 3);
    const size_t close = call.find(')');
    const bool scalar = close != absl::string_view::npos && call[open] == '(' &&
                        call.find_first_of("([\n", open + 1) > close;
    absl::StrAppend(&plain, text.substr(0, at),
                    scalar ? call.substr(open + 1, close - open - 1) : "np.");
    text.remove_prefix(at + (scalar ? close + 1 : 3));
  }
  plain.append(text.data(), text.size());
  absl::StrReplaceAll({{"np.True_", "True"}, {"np.False_", "False"}}, &plain);
  return plain;
}

bool IsSpreadsheetError(absl::string_view word) {
  return word == "#N/A" || (word.size() > 2 && absl::StrContains("!?", word.back()) &&
                            std::ranges::none_of(word, absl::ascii_islower));
}

std::string Excerpt(absl::string_view text) {
  constexpr size_t kLongest = 40;
  size_t end = std::min(text.size(), kLongest);
  while (end > 0 && end < text.size() && IsContinuationByte(text[end])) --end;
  return absl::StrCat(
      "'", text.substr(0, end), end < text.size() ? "…'" : "'",
      absl::StrContains(text, "\uFFFD") ? Advice(" (not UTF-8; see {encoding})") : "");
}

}  // namespace noughts::internal

absl::StatusOr<noughts::Symbols> noughts::ParseSymbols(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  Symbols symbols;
  for (size_t i = 0; i < symbols.size() && i < parts.size(); ++i) {
    symbols[i] = std::string(internal::Bare(parts[i]));
  }
  if (parts.size() != symbols.size() || symbols[0].empty() || symbols[1].empty() ||
      symbols[0] == symbols[1] || symbols[0] == symbols[2] || symbols[1] == symbols[2]) {
    return absl::InvalidArgumentError(
        "expected three different spellings, for X, O and an empty cell, such as 1,0,-1");
  }
  return symbols;
}
