// Records of Gomoku games. A row has the board's rows, its columns, and then each move as written.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/notation/formats/file_format.h"

namespace noughts::internal {
namespace {

struct GameRecord {
  uint64_t line = 0;  // 0 until a game has begun.
  std::vector<std::string> fields = {"15", "15"};
  std::string problem = {};

  size_t moves() const { return fields.size() - 2; }

  void Fault(uint64_t at, absl::string_view what) {
    if (problem.empty()) problem = absl::StrCat(what, " (line ", at, ")");
  }

  void AddMove(uint64_t at, absl::string_view text) {
    if (fields.size() == kMaxColumns)
      return Fault(at, "it has more moves than any board has cells");
    fields.emplace_back(text);
  }

  // "COLUMNS:ROWS", or one number for both.
  void SetSize(absl::string_view text, char between) {
    const std::pair<std::string, std::string> sides =
        absl::StrSplit(text, absl::MaxSplits(between, 1));
    fields[0] = sides.second.empty() ? sides.first : sides.second;
    fields[1] = sides.first;
  }

  // Visits it, if it has begun, and clears it.
  bool Finish(RowVisitor visit) {
    const GameRecord game = std::exchange(*this, {});
    return game.line == 0 ||
           visit({game.line, 1, {game.fields.begin(), game.fields.end()}, game.problem});
  }
};

constexpr absl::string_view kPiskvork = "Piskvorky ";

// SGF's properties, in order. It follows the first variation at each fork, which is the main line.
class SgfReader {
 public:
  explicit SgfReader(Cursor& cursor) : cursor_(cursor) {}

  void Run(RowVisitor visit) {
    for (char c = Next(); c != '\0'; c = Next()) {
      if (c == '(') {
        if (depth_++ == 0) game_.line = cursor_.line();
      } else if (c == ')' && depth_ > 0) {
        on_main_line_ = --depth_ == 0;
        if (depth_ == 0 && !game_.Finish(visit)) return;
      } else if (depth_ == 0) {
        // The format allows any text between games, but a property there may be a lost move.
        if (c != '[') continue;
        game_.Fault(game_.line = cursor_.line(), "a property stands outside any game");
        if (!game_.Finish(visit)) return;
      } else if (c == '[') {
        ReadValue();
      } else if (absl::ascii_isupper(c)) {
        if (std::exchange(after_value_, false)) name_.clear();
        if (name_.size() < kLongestText) name_ += c;
      }
    }
    if (cursor_.cut()) return;
    game_.Fault(cursor_.line(), "its record is cut short");
    game_.Finish(visit);
  }

 private:
  static constexpr size_t kLongestText = 16;

  char Next() {
    const absl::string_view ahead = cursor_.Ahead(1);
    if (ahead.empty()) return '\0';
    const char c = ahead.front();
    cursor_.Skip(1);
    return c;
  }

  void ReadValue() {
    std::string value;
    for (char c = Next(); c != '\0' && c != ']'; c = Next()) {
      if (c == '\\') c = Next();
      if (value.size() < kLongestText && !absl::ascii_isspace(c)) value += c;
    }
    after_value_ = true;
    if (!on_main_line_) return;
    if (name_ == "SZ") game_.SetSize(value, ':');
    if (name_ == "GM" && value != "4")
      game_.Fault(cursor_.line(), absl::StrCat("it is GM[", value, "], and Gomoku is GM[4]"));
    if (name_ == "AB" || name_ == "AW" || name_ == "AE")
      game_.Fault(cursor_.line(),
                  absl::StrCat("it sets up stones with ", name_, ", which is no move"));
    if (name_ != "B" && name_ != "W") return;
    if ((name_ == "B") != (game_.moves() % 2 == 0)) {
      game_.Fault(cursor_.line(), absl::StrCat("move ", game_.moves() + 1, " is ", name_,
                                               "'s, but Black starts and the players take turns"));
    }
    game_.AddMove(cursor_.line(), value);
  }

  Cursor& cursor_;
  GameRecord game_;
  std::string name_;
  uint64_t depth_ = 0;
  bool after_value_ = false;
  bool on_main_line_ = true;
};

}  // namespace

std::optional<FileFormat> RecordFormat(Head head) {
  const absl::string_view text = absl::StripLeadingAsciiWhitespace(head.text);
  if (absl::StartsWithIgnoreCase(text, kPiskvork)) return FileFormat{FileFormat::Kind::kPsq};
  if (absl::StartsWith(text, "(") &&
      absl::StartsWith(absl::StripLeadingAsciiWhitespace(text.substr(1)), ";"))
    return FileFormat{FileFormat::Kind::kSgf};
  return std::nullopt;
}

// After a header with the size comes "x,y,milliseconds" for each move, and then the players' names
// and some numbers.
void ParsePsq(Cursor& cursor, RowVisitor visit) {
  GameRecord game;
  uint64_t end_of_moves = 0;
  for (absl::string_view line; cursor.NextLine(line);) {
    const uint64_t at = cursor.line() - 1;
    line = absl::StripAsciiWhitespace(line);
    if (absl::StartsWithIgnoreCase(line, kPiskvork)) {
      const std::string size(line.substr(kPiskvork.size(), line.find(',') - kPiskvork.size()));
      if (!game.Finish(visit)) return;
      game.line = at;
      game.SetSize(size, 'x');
      end_of_moves = 0;
      continue;
    }
    const std::vector<absl::string_view> parts = absl::StrSplit(line, ',');
    if (parts.size() == 3 && WholeNumber(Bare(parts[0]))) {
      if (end_of_moves != 0) game.Fault(end_of_moves, "a line among its moves is not x,y,time");
      game.AddMove(at, absl::StrCat(Bare(parts[0]), ",", Bare(parts[1])));
    } else if (parts.size() == 2 && WholeNumber(Bare(parts[0])) && WholeNumber(Bare(parts[1])) &&
               end_of_moves == 0) {
      game.AddMove(at, line);
    } else if (end_of_moves == 0 && !line.empty()) {
      end_of_moves = at;
    }
  }
  if (!cursor.cut()) game.Finish(visit);
}

void ParseSgf(Cursor& cursor, RowVisitor visit) { SgfReader(cursor).Run(visit); }

}  // namespace noughts::internal
