#include "noughts/foreign/runners/native_file.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace noughts::internal {
namespace {

struct Lexeme {
  std::string text;
  const std::string* file;
  int line;
  int span = 1;  // For an opening bracket, the lexemes up to and with its partner.

  bool IsName() const { return absl::ascii_isalpha(text[0]) || text[0] == '_'; }
  bool IsOneOf(const char* words) const {
    return absl::StrContains(absl::StrCat(" ", words, " "), absl::StrCat(" ", text, " "));
  }
};

using Lexemes = std::span<const Lexeme>;

size_t LengthOfLexeme(absl::string_view text) {
  size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  const auto in_word = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  while (in_word(text[0]) && end < text.size() && in_word(text[end])) ++end;
  const bool pair = end == 1 && text.size() > 1 &&
                    absl::StrContains(" == != <= >= += -= *= |= ^= ++ -- -> :: && || ",
                                      absl::StrCat(" ", text.substr(0, 2), " "));
  return pair ? 2 : end;
}

// As a symbol, if it is a literal that could be one.
std::string SpellLexeme(const Lexeme& lexeme) {
  const std::string& text = lexeme.text;
  if (text == "'\\0'") return "0";
  if (text.size() >= 2 && (text[0] == '"' || text[0] == '\''))
    return absl::StrContains(text, '\\') || text.size() > 60
               ? ""
               : absl::StrCat("'", text.substr(1, text.size() - 2), "'");
  int number = 0;
  return absl::SimpleAtoi(text, &number) ? absl::StrCat(number) : "";
}

// The place of the first of some words outside any brackets, or the size.
size_t FindOutside(Lexemes code, const char* words) {
  size_t at = 0;
  while (at < code.size() && !code[at].IsOneOf(words)) at += code[at].span;
  return std::min(at, code.size());
}

Lexemes InsideOf(Lexemes code, size_t open) {
  return code.subspan(open + 1,
                      std::min<size_t>(std::max(code[open].span, 2) - 2, code.size() - open - 1));
}

std::vector<Lexemes> PartsOf(Lexemes list) {
  std::vector<Lexemes> parts;
  size_t start = 0;
  for (size_t at = 0, angles = 0; at <= list.size() && !list.empty();
       at += at < list.size() ? list[at].span : 1) {
    if (at < list.size() && list[at].text == "<" && at > 0 &&
        list[at - 1].IsOneOf("vector array pair map"))
      ++angles;
    if (at < list.size() && list[at].text == ">" && angles > 0) --angles;
    if (at < list.size() && (list[at].text != "," || angles > 0)) continue;
    parts.push_back(list.subspan(start, at - start));
    start = at + 1;
  }
  return parts;
}

// The last name outside any brackets.
std::string LastNameIn(Lexemes code) {
  std::string name;
  for (size_t at = 0; at < code.size(); at += code[at].span) {
    if (code[at].IsName()) name = code[at].text;
  }
  return name;
}

void AddSources(Lexemes code, Names& sources) {
  if (const size_t ask = FindOutside(code, "?"); ask < code.size()) code = code.subspan(ask + 1);
  if (FindOutside(code, "== !=") < code.size() && FindOutside(code, ":") == code.size()) return;
  for (size_t at = 0; at < code.size(); at += code[at].span) {
    const Lexeme& each = code[at];
    const bool first = at == 0 || code[at - 1].IsOneOf(", : ?");
    const std::string next = at + 1 < code.size() ? code[at + 1].text : "";
    const bool container = each.text == "(" && at > 0 && code[at - 1].IsOneOf("> string");
    if (container && each.span > 2) AddSources(PartsOf(InsideOf(code, at)).back(), sources);
    if (each.text == "{" ||
        (each.text == "(" && !container && (at == 0 || !code[at - 1].IsName()))) {
      for (const Lexemes part : PartsOf(InsideOf(code, at))) AddSources(part, sources);
    }
    if (each.IsOneOf("+ - ++ % to_string") && !(first && each.text == "-"))
      sources.emplace_back("#");
    const std::string literal = SpellLexeme(each);
    if (!literal.empty() &&
        (FindOutside(code, "+ % *") == code.size() || absl::StrContains("[", next)) &&
        next != "+" && (at == 0 || code[at - 1].text != "+")) {
      if (next != "[")
        sources.push_back(at > 0 && code[at - 1].text == "-" ? "-" + literal : literal);
      for (size_t i = 1; next == "[" && i + 1 < literal.size(); ++i)
        sources.push_back({'\'', literal[i], '\''});
    }
    if (each.IsName() && next != "." && next != "->" && next != "::" && next != "<")
      sources.push_back(each.text + (next == "[" ? "[]" : ""));
  }
}

// Reads the assignments, calls and comparisons of some code into a unit.
class UnitReader {
 public:
  UnitReader(Lexemes code, Unit& unit)
      : code_(code), unit_(&unit), local_(unit.parameters.begin(), unit.parameters.end()) {}

  void Read() {
    NameSet uses;
    for (size_t at = 0; at < code_.size(); ++at) {
      const Lexeme& each = code_[at];
      if (unit_->role != "statement" && Declares(at)) local_.insert(each.text);
      const bool member = at > 0 && code_[at - 1].IsOneOf(". ->");
      const bool keyword = each.IsOneOf("return true false int char bool void const");
      if (each.IsName() && !keyword && (member || !local_.contains(each.text)))
        uses.insert(each.text);
      if (const std::string literal = SpellLexeme(each); !literal.empty())
        unit_->literals.push_back(literal);
      if (each.IsOneOf("= += -= *= |= ^= ++ --") && at > 0) ReadAssignment(at);
      if (each.IsOneOf("== != case")) ReadComparison(at);
      if (each.text == "return") Flow(unit_->name, Until(at + 1));
      if (each.IsOneOf("( {") && at > 0 && code_[at - 1].IsName() && each.span > 2) ReadCall(at);
      const bool read_into = at > 1 && ((code_[at - 1].text == ">" && code_[at - 2].text == ">") ||
                                        (code_[at - 1].text == "&" && code_[at - 2].text == ","));
      if (each.IsName() && !local_.contains(each.text) &&
          (read_into || (at > 0 && code_[at - 1].IsOneOf("++ --"))))
        unit_->binds.push_back(each.text);
    }
    unit_->uses.assign(uses.begin(), uses.end());
  }

 private:
  bool Declares(size_t at) const {
    if (at == 0 || !code_[at].IsName()) return false;
    const bool pointer =
        at > 1 && code_[at - 1].IsOneOf("* &") && code_[at - 2].IsOneOf("int char auto bool");
    return pointer || (code_[at - 1].IsName() &&
                       !code_[at - 1].IsOneOf("return else case new delete do throw and or not"));
  }

  Lexemes Until(size_t from) const {
    const Lexemes rest = code_.subspan(from);
    return rest.first(FindOutside(rest, "; , ) ] }"));
  }

  // The name that the code before a place ends with, and whether an index follows it.
  std::pair<size_t, bool> NameBefore(size_t place) const {
    size_t at = place - 1;
    for (int depth = 0; at > 0 && (depth > 0 || code_[at].text == "]"); --at)
      depth += code_[at].text == "]" ? 1 : code_[at].text == "[" ? -1 : 0;
    return {at, at + 1 != place};
  }

  void Flow(const std::string& target, Lexemes value) {
    Names sources;
    AddSources(value, sources);
    for (const std::string& source : sources) unit_->flows.emplace_back(target, source);
  }

  void ReadAssignment(size_t at) {
    const auto [place, indexed] = NameBefore(at);
    const std::string& name = code_[place].text;
    if (!code_[place].IsName()) return;
    const Lexemes value = Until(at + 1);
    const bool list = FindOutside(value, "{ vector") < value.size();
    if (code_[at].text == "=") Flow(indexed || list ? name + "[]" : name, value);
    const bool member = place > 0 && code_[place - 1].IsOneOf(". ->");
    if (member || !local_.contains(name)) (indexed ? unit_->mutates : unit_->binds).push_back(name);
  }

  void ReadComparison(size_t at) {
    const size_t after = at + 1 < code_.size() && code_[at + 1].text == "-" ? 2 : 1;
    if (at + after < code_.size()) AddSources(code_.subspan(at + 1, after), unit_->compared);
    if (at > 0) AddSources(code_.subspan(at - 1, 1), unit_->compared);
  }

  void ReadCall(size_t open) {
    const Lexeme& name = code_[open - 1];
    const std::vector<Lexemes> arguments = PartsOf(InsideOf(code_, open));
    if (arguments.empty()) return;
    const std::string before = open > 1 ? code_[open - 2].text : ":";
    if (open > 2 && (before == "." || before == "->") &&
        name.IsOneOf("fill assign resize push_back")) {
      if (name.text != "resize" || arguments.size() > 1)
        Flow(code_[NameBefore(open - 2).first].text + "[]", arguments.back());
    } else if (name.IsOneOf("memset strcpy fill fill_n") && arguments.size() > 1) {
      const auto target = std::ranges::find_if(arguments[0], [](const Lexeme& each) {
        return each.IsName() && !each.IsOneOf("std begin this");
      });
      if (target != arguments[0].end())
        Flow(target->text + "[]", name.text.starts_with("fill") ? arguments.back() : arguments[1]);
    } else if (name.IsOneOf("strcmp count find compare")) {
      for (const Lexemes argument : arguments) AddSources(argument, unit_->compared);
    } else if (before == ">" || before == "string" ||
               (unit_->role != "function" && absl::StrContains(":,", before))) {
      // A container that is being made.
      Flow(name.text + "[]",
           code_[open].text == "{" ? code_.subspan(open, code_[open].span) : arguments.back());
    }
    for (size_t i = 0; i < arguments.size(); ++i)
      Flow(absl::StrCat(name.text, "#", i), arguments[i]);
  }

  Lexemes code_;
  Unit* unit_;
  NameSet local_;
};

class ScopeReader {
 public:
  explicit ScopeReader(NativeSource& source) : source_(&source) {}

  // `owner` is the class that the code is in, if any.
  void Read(Lexemes code, const std::string& owner) {
    while (!code.empty()) {
      if (code.size() > 1 && code[0].IsOneOf("public private protected")) code = code.subspan(2);
      code = code.subspan(std::min(ReadDeclaration(code, owner), code.size()));
    }
  }

 private:
  // Gives its length.
  size_t ReadDeclaration(Lexemes code, const std::string& owner) {
    size_t end = FindOutside(code, "; {");
    const Lexemes head = code.first(end);
    const size_t open = FindOutside(head, "( =");
    if (end < code.size() && code[end].text == "{") {
      if (open < end && open > 0 &&
          (code[open].text == "(" || FindOutside(head, "operator") < end)) {
        // A member's initialiser may be in braces too.
        const bool initialisers = FindOutside(head.subspan(open), ":") + open < end;
        while (initialisers && end < code.size() && code[end - 1].IsName())
          end += code[end].span + FindOutside(code.subspan(end + code[end].span), "{");
        if (end == code.size()) return end;
        ReadFunction(code.first(end + code[end].span), open, owner);
        return end + code[end].span;
      }
      const size_t keyword = FindOutside(head, "namespace extern class struct union");
      if (open == end && keyword < end && FindOutside(head, "enum") == end) {
        const bool named = !head[keyword].IsOneOf("namespace extern") && keyword + 1 < end;
        Read(InsideOf(code, end), named ? head[keyword + 1].text : "");
        return end + code[end].span;
      }
      end = FindOutside(code, ";");
    }
    if (end > 0) ReadStatement(code.first(end));
    return end + 1;
  }

  Unit& AddUnit(const char* role, const Lexeme& place) {
    return source_->units.emplace_back(Unit{.role = role, .file = *place.file, .line = place.line});
  }

  void ReadStatement(Lexemes code) {
    Unit& unit = AddUnit("statement", code[0]);
    UnitReader(code, unit).Read();
    for (const auto& [target, value] : unit.flows) {
      if (IsLiteral(value) && value != "#" && !target.ends_with(']'))
        source_->constants.emplace_back(target, value);
    }
  }

  void ReadFunction(Lexemes code, size_t open, std::string owner) {
    const Lexeme& name = code[open - 1];
    if (!name.IsName() || code[open].text != "(" || (open > 1 && code[open - 2].text == "~"))
      return;
    if (open > 2 && code[open - 2].text == "::") owner = code[open - 3].text;
    Unit& unit = AddUnit(name.text == owner ? "constructor" : "function", name);
    unit.name = name.text;
    if (name.text != owner && name.text != "main")
      unit.title = owner.empty() ? name.text : absl::StrCat(owner, ".", name.text);
    for (const Lexemes parameter : PartsOf(InsideOf(code, open))) {
      const Lexemes declared = parameter.first(FindOutside(parameter, "="));
      const size_t nested = FindOutside(declared, "(");  // As in char (&board)[3][3].
      const std::string each =
          LastNameIn(nested < declared.size() ? InsideOf(declared, nested) : declared);
      if (each != "void") unit.parameters.push_back(each);
    }
    UnitReader(code.subspan(open + code[open].span), unit).Read();
  }

  NativeSource* source_;
};

void MatchBrackets(std::vector<Lexeme>& code) {
  std::vector<size_t> open;
  for (size_t at = 0; at < code.size(); ++at) {
    if (code[at].IsOneOf("( [ {")) open.push_back(at);
    if (!code[at].IsOneOf(") ] }") || open.empty()) continue;
    code[open.back()].span = static_cast<int>(at - open.back() + 1);
    open.pop_back();
  }
}

}  // namespace

void NativeSource::Read(absl::string_view preprocessed) {
  const NameSet known = files;
  std::vector<Lexeme> code;
  const std::string* file = nullptr;
  int line = 0;
  for (absl::string_view text : absl::StrSplit(preprocessed, '\n')) {
    ++line;
    // A marker is `# 12 "file" 3`, where the 3 shows a system header.
    if (absl::StartsWith(text, "# ") && text.size() > 2 && absl::ascii_isdigit(text[2])) {
      const size_t open = text.find('"');
      const size_t close = text.rfind('"');
      const std::string name =
          std::filesystem::path(std::string(text.substr(open + 1, close - open - 1)))
              .lexically_normal();
      if (name.starts_with('/') && !name.ends_with('/') &&
          !absl::StrContains(text.substr(close), '3'))
        files.insert(name);
      file = files.contains(name) && !known.contains(name) ? &*files.find(name) : nullptr;
      line = std::atoi(text.data() + 2) - 1;  // NOLINT(bugprone-suspicious-stringview-data-usage)
      continue;
    }
    std::vector<Lexeme> lexemes;
    while (file != nullptr && !(text = absl::StripLeadingAsciiWhitespace(text)).empty()) {
      lexemes.push_back({std::string(text.substr(0, LengthOfLexeme(text))), file, line});
      text.remove_prefix(lexemes.back().text.size());
      if (lexemes.back().IsName()) identifiers.insert(lexemes.back().text);
    }
    if (lexemes.empty() || lexemes[0].text != "#") {
      code.insert(code.end(), lexemes.begin(), lexemes.end());
    } else if (lexemes.size() > 3 && lexemes[1].text == "define") {
      Names values;
      MatchBrackets(lexemes);
      AddSources(Lexemes(lexemes).subspan(3), values);
      if (values.size() == 1 && IsLiteral(values[0]))
        constants.emplace_back(lexemes[2].text, values[0]);
    }
  }
  MatchBrackets(code);
  ScopeReader(*this).Read(code, "");
}

}  // namespace noughts::internal
