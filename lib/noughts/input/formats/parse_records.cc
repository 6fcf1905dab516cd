// Records of games, which say by their start what they are. RecordField lists a row's fields.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/notation/move_text.h"

namespace noughts::internal {
namespace {

using enum RecordField::Index;

constexpr absl::string_view kPiskvork = "Piskvorky ";

struct GameRecord {
  uint64_t line = 0;  // 0 until a game has begun.
  std::array<std::string, kMoves + 1> fields = {};
  std::string problem = {};

  void Fault(uint64_t at, absl::string_view what) {
    if (problem.empty()) problem = absl::StrCat(what, " (line ", at, ")");
  }

  void Add(size_t field, uint64_t at, absl::string_view text) {
    if (fields[field].size() > 1 << 15) return Fault(at, "it is longer than any game");
    absl::StrAppend(&fields[field], text, " ");
  }

  // Visits it, if it has begun, and clears it.
  bool Finish(RowVisitor visit) {
    const GameRecord game = std::exchange(*this, {});
    return game.line == 0 ||
           visit({game.line, 1, {game.fields.begin(), game.fields.end()}, game.problem});
  }
};

// Takes one property of a game's main line. `last` is the colour that has just moved.
void AddSgfProperty(const std::string& name, const std::string& value, uint64_t at,
                    std::string& last, GameRecord& game) {
  if (name == "SZ") game.fields[kSize] = value;
  if (name == "RU") game.fields[kRule] = value;
  if (name == "RE" && value != "?" && value != "Void") {
    game.fields[kResult] = value.starts_with("B+")   ? "X wins"
                           : value.starts_with("W+") ? "O wins"
                           : value == "0"            ? "draw"
                                                     : value;
  }
  if (name == "GM" && value != "4") game.Fault(at, "it is GM[" + value + "], and Gomoku is GM[4]");
  if (name == "AB" || name == "AW" || name == "AE") {
    if (!last.empty()) game.Fault(at, "it sets up stones after a move");
    game.Add(kSetUp, at, name[1] + value);
  }
  if (last.empty() && (name == "PL" || name == "B" || name == "W"))
    game.fields[kMover] = name == "PL" ? value : name;
  if (name != "B" && name != "W") return;
  if (name == (last.empty() && game.fields[kSetUp].empty() ? "W" : last))
    game.Fault(at, name + " moves out of turn: Black starts, and the players take turns");
  last = name;
  game.Add(kMoves, at, value.empty() ? "pass" : value);
}

// The x and y of "x,y" or "x,y,milliseconds".
std::optional<WrittenMove> PointOfLine(absl::string_view line) {
  const auto commas = std::ranges::count(line, ',');
  if (commas == 2 && WholeNumber(Bare(line.substr(line.rfind(',') + 1))))
    return WrittenMove::Parse(line.substr(0, line.rfind(',')));
  return commas == 1 ? WrittenMove::Parse(line) : std::nullopt;
}

// Two names, and then moves that are no rows of a board.
bool IsRec(const std::vector<absl::string_view>& lines) {
  size_t moves = 0;
  int largest = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::optional<WrittenMove> point = PointOfLine(lines[i]);
    if (i < 2 && (absl::StrContains(lines[i], ',') || WrittenMove::Parse(lines[i]))) return false;
    if (!point) continue;
    ++moves;
    largest = std::max(largest, point->number);
  }
  return largest > 2 && largest < 20 && moves + 4 >= lines.size() && PointOfLine(lines[2]);
}

// Each number stands before one or two moves, where in a numbered list it would stand before a
// game.
bool IsNumberedGame(absl::string_view text) {
  size_t moves = 0;
  int numbers = 0;
  for (const absl::string_view word :
       absl::StrSplit(text.substr(0, 100), absl::ByAnyChar(" \t\n"), absl::SkipEmpty())) {
    const bool number = absl::StartsWith(word, absl::StrCat(numbers + 1, "."));
    if (number && numbers == 1) return moves > 0 && moves <= 2;
    numbers += number ? 1 : 0;
    const absl::string_view rest = word.substr(number ? word.find('.') + 1 : 0);
    if (numbers == 0 || WholeNumber(rest) > kMaxCells) return false;
    moves += WrittenMove::Parse(rest) ? 1 : 2 * WordsOfGame(rest, false).size();
  }
  return false;
}

bool IsPgnTag(absl::string_view line) {
  return line.size() > 2 && line[0] == '[' && absl::ascii_isalpha(line[1]) &&
         absl::StrContains(line, " \"") && absl::EndsWith(line, "\"]");
}

}  // namespace

std::optional<FileFormat> RecordFormat(Head head, bool games) {
  const auto format = [](FileFormat::Kind kind) {
    return FileFormat{.kind = kind, .names = {"result"}};
  };
  std::vector<absl::string_view> lines;
  Cursor cursor(head);
  for (absl::string_view line; lines.size() < 20 && cursor.NextLine(line);) {
    line = absl::StripAsciiWhitespace(line);
    if (!line.empty() && !IsComment(line, {})) lines.push_back(line);
  }
  if (lines.empty()) return std::nullopt;
  absl::string_view text = head.text.substr(lines[0].data() - head.text.data());
  if (absl::StartsWithIgnoreCase(text, kPiskvork)) return format(FileFormat::Kind::kPsq);
  if (IsPgnTag(lines[0]) || (games && IsNumberedGame(text))) return format(FileFormat::Kind::kPgn);
  if (absl::ConsumePrefix(&text, "(") &&
      absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), ";"))
    return format(FileFormat::Kind::kSgf);
  return IsRec(lines) ? std::optional(format(FileFormat::Kind::kRec)) : std::nullopt;
}

// A .psq has a header with the size, the moves, the players' names and some numbers; Gomocup adds
// its league. A .rec has the names first, and is always 20x20.
void ParsePsq(bool rec, Cursor& cursor, RowVisitor visit) {
  GameRecord game;
  uint64_t end_of_moves = 0;
  for (absl::string_view line; cursor.NextLine(line);) {
    const uint64_t at = cursor.line() - 1;
    line = absl::StripAsciiWhitespace(line);
    const std::optional<WrittenMove> point = PointOfLine(line);
    if (line.empty() || IsComment(line, {})) continue;
    if (rec ? game.line == 0 : absl::StartsWithIgnoreCase(line, kPiskvork)) {
      if (!game.Finish(visit)) return;
      game.line = at;
      game.fields[kSize] =
          rec ? "20" : std::string(line.substr(0, line.find(',')).substr(kPiskvork.size()));
      end_of_moves = 0;
    } else if (point) {
      if (end_of_moves != 0) game.Fault(end_of_moves, "a line among its moves is not x,y,time");
      game.Add(kMoves, at, point->ToString());
    } else if (std::ranges::count(line, ',') == 2 && absl::ascii_isdigit(line[0])) {
      game.Fault(at, "a line among its moves is not x,y,time");
    } else if (end_of_moves == 0 && !(rec && game.fields[kMoves].empty())) {
      end_of_moves = at;
    }
    for (const char* league : {",Standard", ",Renju", ",Caro"}) {
      if (absl::StartsWith(line.substr(1), league))
        game.fields[kRule] = std::string(line.substr(2));
    }
  }
  if (!cursor.cut()) game.Finish(visit);
}

// It follows the first variation at each fork, which is the main line.
void ParseSgf(Cursor& cursor, RowVisitor visit) {
  constexpr size_t kLongestText = 32;
  const auto next = [&] {
    const char c = cursor.Ahead(1).empty() ? '\0' : cursor.Ahead(1).front();
    if (c != '\0') cursor.Skip(1);
    return c;
  };
  GameRecord game;
  std::string name;
  std::string last;
  uint64_t depth = 0;
  bool after_value = false;
  bool on_main_line = true;
  for (char c = next(); c != '\0'; c = next()) {
    if (c == '(' && depth++ == 0) {
      game.line = cursor.line();
      game.fields[kSize] = "15";
      last.clear();
    } else if (c == ')' && depth > 0) {
      on_main_line = --depth == 0;
      if (depth == 0 && !game.Finish(visit)) return;
    } else if (c == '[' && depth == 0) {
      // The format allows any text between games, but a property there may be a lost move.
      game.Fault(game.line = cursor.line(), "a property stands outside any game");
      if (!game.Finish(visit)) return;
    } else if (c == '[') {
      std::string value;
      for (c = next(); c != '\0' && c != ']'; c = next()) {
        if (c == '\\') c = next();
        if (value.size() < kLongestText && !absl::ascii_isspace(c)) value += c;
      }
      after_value = true;
      if (on_main_line) AddSgfProperty(name, value, cursor.line(), last, game);
    } else if (absl::ascii_isupper(c) && depth > 0) {
      if (std::exchange(after_value, false)) name.clear();
      if (name.size() < kLongestText) name += c;
    }
  }
  game.Fault(cursor.line(), "its record is cut short");
  if (!cursor.cut()) game.Finish(visit);
}

// A game ends at its result, at the next tags, or where the numbers start again. Comments in braces
// and variations are passed over.
void ParsePgn(Cursor& cursor, RowVisitor visit) {
  GameRecord game;
  bool comment = false;
  int depth = 0;
  for (absl::string_view line; cursor.NextLine(line);) {
    const uint64_t at = cursor.line() - 1;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || (!comment && IsComment(line, {}))) continue;
    const bool tag = !comment && IsPgnTag(line);
    const bool starts = tag || (!comment && depth == 0 && absl::StartsWith(line, "1."));
    if (starts && !game.fields[kMoves].empty() && !game.Finish(visit)) return;
    if (game.line == 0) game.line = at;
    if (tag) {
      const std::string value(Bare(line.substr(line.find(' '))));
      if (absl::StartsWith(line, "[Result ") && value != "*") game.fields[kResult] = value;
      if (absl::StartsWith(line, "[Rule")) game.fields[kRule] = value;
      if (absl::StartsWith(line, "[FEN "))
        game.Fault(at, "it starts from a FEN, which is not read");
      continue;
    }
    std::string moves;
    for (size_t i = 0; i < line.size() && (comment || line[i] != ';'); ++i) {
      const char c = line[i];
      // "(7,7)" is a move, and "(2. h9 ...)" a variation.
      const bool variation = c == '(' && (depth > 0 || line.find('.', i) < line.find(')', i));
      if (!comment && depth == 0 && !variation && !absl::StrContains("{!?*", c)) moves += c;
      if (!comment) depth += variation ? 1 : c == ')' && depth > 0 ? -1 : 0;
      comment = comment ? c != '}' : c == '{';
    }
    absl::string_view rest = moves;
    const std::string result(TakeResult(rest));
    game.Add(kMoves, at, rest);
    if (result.empty()) continue;
    if (!game.fields[kResult].empty() && game.fields[kResult] != result)
      game.Fault(at, "its result is not that of its tag");
    game.fields[kResult] = result;
    if (!game.Finish(visit)) return;
  }
  if (comment || depth > 0) game.Fault(cursor.line(), "its record is cut short");
  if (!cursor.cut()) game.Finish(visit);
}

}  // namespace noughts::internal
