#include "noughts/input/formats/literal_parser.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/input/formats/file_format.h"

namespace noughts::internal {
namespace {

constexpr int kEndOfText = -1;

bool EndsBareWord(int c) {
  return c == kEndOfText || absl::ascii_isspace(c) ||
         absl::StrContains(",:=;[](){}\"'", static_cast<char>(c));
}

}  // namespace

std::string Literal::ToString() const {
  if (!is_list) return text;
  std::string list = "[";
  for (const Literal& item : items) {
    if (list.size() > 1) list += ',';
    if (!item.is_list) list += '"';
    list += item.ToString();
    if (!item.is_list) list += '"';
  }
  return list += ']';
}

bool LiteralParser::SkipToValue() {
  one_line_ = false;
  int c = SkipSpace();
  for (; c == ',' || c == ';' || c == '='; c = SkipSpace()) cursor_->Skip(1);
  return c != kEndOfText && !stopped_;
}

bool LiteralParser::Parse(bool one_line) {
  one_line_ = one_line;
  error_.clear();
  Literal literal;
  const Parsed parsed = Value("", 0, literal);
  if (parsed == Parsed::kLiteral && literal.is_list) OnValue("", literal);
  return parsed != Parsed::kFailed && !stopped_;
}

int LiteralParser::Peek() {
  const absl::string_view ahead = cursor_->Ahead(1);
  return ahead.empty() ? kEndOfText : static_cast<unsigned char>(ahead.front());
}

int LiteralParser::SkipSpace() {
  for (bool comment = false;; cursor_->Skip(1)) {
    const int c = Peek();
    if (c == kEndOfText || (c == '\n' && one_line_)) return c;
    comment = c != '\n' && (comment || c == '#' || c == '`' ||
                            (c == '/' && absl::StartsWith(cursor_->Ahead(2), "//")));
    if (!comment && !absl::ascii_isspace(c)) return c;
  }
}

LiteralParser::Parsed LiteralParser::Value(const std::string& key, int depth, Literal& literal) {
  const int c = SkipSpace();
  literal.line = cursor_->line();
  if (stopped_) return Parsed::kFailed;
  if (c != '[' && c != '(' && c != '{') {
    return Scalar(literal.text) ? Parsed::kLiteral : Parsed::kFailed;
  }
  if (depth == kMaxNesting) {
    cursor_->Fail(
        absl::StrCat("lists and objects are nested deeper than the limit of ", kMaxNesting));
    return Parsed::kFailed;
  }
  return c == '{' ? Object(key, depth + 1) : List(key, depth + 1, literal);
}

LiteralParser::Parsed LiteralParser::List(const std::string& key, int depth, Literal& literal) {
  constexpr size_t kLargestLiteral = 4 * size_t{kMaxCells};
  const char close = Peek() == '[' ? ']' : ')';
  cursor_->Skip(1);
  literal.is_list = true;
  bool streamed = false;
  for (int c = SkipSpace(); c != close; c = SkipSpace()) {
    if (c == ',') {
      cursor_->Skip(1);
      continue;
    }
    Literal item;
    const Parsed parsed = Value(key, depth, item);
    if (parsed == Parsed::kFailed) return parsed;
    if (parsed == Parsed::kLiteral) {
      literal.size += item.size + item.text.size() / 256;
      literal.items.push_back(std::move(item));
    }
    streamed |= parsed == Parsed::kStreamed || literal.size > kLargestLiteral;
    if (!streamed) continue;
    for (const Literal& held : literal.items) OnValue(key, held);
    literal.items.clear();
  }
  cursor_->Skip(1);
  return streamed ? Parsed::kStreamed : Parsed::kLiteral;
}

LiteralParser::Parsed LiteralParser::Object(const std::string& key, int depth) {
  cursor_->Skip(1);
  OnObjectStart();
  for (int c = SkipSpace(); c != '}'; c = SkipSpace()) {
    if (c == ',') {
      cursor_->Skip(1);
      continue;
    }
    // In Python, a tuple can be a key.
    Literal name;
    if (c == '{') return Unexpected("a key");
    if (Value(key, depth, name) == Parsed::kFailed) return Parsed::kFailed;
    if (name.is_list) name.text = name.ToString();
    if (SkipSpace() != ':') return Unexpected("':'");
    cursor_->Skip(1);
    Literal value;
    const Parsed parsed = Value(name.text, depth, value);
    if (parsed == Parsed::kFailed) return parsed;
    if (parsed == Parsed::kLiteral) OnValue(name.text, value);
    OnMemberEnd(name.text, name.line, parsed == Parsed::kLiteral ? &value : nullptr);
  }
  cursor_->Skip(1);
  OnObjectEnd(key);
  return Parsed::kStreamed;
}

bool LiteralParser::Scalar(std::string& text) {
  const int first = Peek();
  if (first == '"' || first == '\'') return Quoted(static_cast<char>(first), text);
  if (EndsBareWord(first)) return Unexpected("a value") != Parsed::kFailed;
  for (int c = first; !EndsBareWord(c) && text.size() <= kMaxLineBytes; c = Peek()) {
    text += static_cast<char>(c);
    cursor_->Skip(1);
  }
  if (text == "null" || text == "None") text.clear();
  return true;
}

bool LiteralParser::Quoted(char quote, std::string& text) {
  cursor_->Skip(1);
  while (text.size() <= kMaxLineBytes) {
    const absl::string_view ahead = cursor_->Ahead(1);
    size_t end = 0;
    while (end < ahead.size() && ahead[end] != quote && ahead[end] != '\\' && ahead[end] != '\n') {
      ++end;
    }
    text.append(ahead.data(), end);
    cursor_->Skip(end);
    const int c = Peek();
    if (c == kEndOfText || c == '\n') return Unexpected("a closing quote") != Parsed::kFailed;
    if (c == quote && text.size() <= kMaxLineBytes) {
      cursor_->Skip(1);
      return true;
    }
    if (c == '\\' && !Escape(text)) return false;
  }
  cursor_->Fail(
      absl::StrCat("a string is longer than the limit of ", Grouped(kMaxLineBytes), " bytes"));
  return false;
}

bool LiteralParser::Escape(std::string& text) {
  const absl::string_view ahead = cursor_->Ahead(6);
  if (ahead.size() < 2 || ahead[1] == '\n') {
    cursor_->Skip(1);
    return Unexpected("a character after '\\'") != Parsed::kFailed;
  }
  const absl::string_view escape = ahead.substr(0, ahead[1] == 'u' ? 6 : 2);
  std::string meaning;
  if (absl::CUnescape(escape, &meaning)) {
    text += meaning;
    cursor_->Skip(escape.size());
  } else {
    // "\/", or half of a surrogate pair, which no cell is spelled with.
    text += ahead[1];
    cursor_->Skip(2);
  }
  return true;
}

LiteralParser::Parsed LiteralParser::Unexpected(const char* wanted) {
  const int c = Peek();
  const absl::string_view ahead = cursor_->Ahead(1);
  error_ = absl::StrCat("expected ", wanted, ", but ",
                        c == kEndOfText ? "the text ends"
                        : c == '\n'     ? "the line ends"
                                        : "found " + Excerpt(ahead.substr(0, ahead.find('\n'))));
  return Parsed::kFailed;
}

}  // namespace noughts::internal
