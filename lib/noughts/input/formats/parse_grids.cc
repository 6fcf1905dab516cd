// Boards that take several lines each, bare or drawn.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/input/formats/file_format.h"
#include "noughts/notation/board_text.h"

namespace noughts::internal {
namespace {

struct GridLine {
  uint64_t number;
  std::string text;
};

bool IsAll(absl::string_view text, absl::string_view characters) {
  return text.find_first_not_of(characters) == absl::string_view::npos;
}

// Whether a line is a row of cells, perhaps with a slip in it, and not a caption.
bool IsGridRow(absl::string_view line, const Spelling& spelling) {
  constexpr size_t kLongestRow = 1000;
  if (line.size() > kLongestRow) return false;
  if (IsDrawn(line)) return true;
  size_t cells = 0;
  size_t known = 0;
  std::set<absl::string_view> kinds;
  for (absl::string_view word :
       absl::StrSplit(line, absl::ByAnyChar(" \t,;[]()'\""), absl::SkipEmpty())) {
    if (spelling.TokenOf(word) != kUnknown) {
      ++cells;
      ++known;
      continue;
    }
    for (; !word.empty(); word.remove_prefix(spelling.FirstCell(word).size())) {
      ++cells;
      kinds.insert(spelling.FirstCell(word));
      known += spelling.TokenOf(spelling.FirstCell(word)) != kUnknown ? 1 : 0;
    }
  }
  // Stones that it does not know still make a row, which is then reported.
  return known * 3 >= cells * 2 || (cells >= 5 && kinds.size() > 1 && kinds.size() <= 3);
}

// "12." or "12:" over a board.
bool IsBoardNumber(absl::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  return line.size() > 1 && absl::StrContains(".):", line.back()) &&
         IsAll(line.substr(0, line.size() - 1), "0123456789");
}

// How many columns it names, if it is such as "1 2 3", "| a | b | c |" or "1234".
int HeadedColumns(absl::string_view line) {
  std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t|,;"), absl::SkipEmpty());
  if (words.size() == 1) words = absl::StrSplit(std::string(words[0]), "");
  const auto place = [](const std::string& word) {
    return WholeNumber(word).value_or(word.size() == 1 ? absl::ascii_tolower(word[0]) - 'a' : -1);
  };
  for (int i = 0; i < std::ssize(words); ++i) {
    if (place(words[i]) != place(words[0]) + i || place(words[0]) / 2 != 0) return 0;
  }
  return words.size() >= 3 ? static_cast<int>(words.size()) : 0;
}

// The lines between two captions or blank lines: one board, or several in a stack.
class GridBlock {
 public:
  GridBlock(const Spelling& spelling, RowVisitor visit) : spelling_(&spelling), visit_(visit) {}

  // A line of spaces is a row only where it is as wide as one.
  bool TakesSpaces(absl::string_view line) const {
    if (lines_.empty()) return line.size() >= 3 || spelling_->size;
    return line.size() == lines_.back().text.size();
  }

  bool Add(uint64_t number, absl::string_view text) {
    constexpr size_t kMostLines = 4 * size_t{Game::kMaxSide};
    lines_.push_back({number, std::string(text)});
    return lines_.size() < kMostLines || Emit(false);
  }

  bool End() { return Emit(true); }

 private:
  void DropRules() {
    const auto any = [&](auto test) { return std::ranges::any_of(lines_, test, &GridLine::text); };
    const bool drawn = any([](const std::string& text) { return IsDrawn(text); });
    const bool dots = any([](const std::string& text) { return absl::StrContains(text, '.'); });
    size_t width = 0;
    for (const GridLine& line : lines_) {
      if (!IsAll(line.text, "- ")) width = std::max(width, line.text.size());
    }
    const bool ruled =
        lines_.size() >= 5 && IsAll(lines_[1].text, "-|") && lines_[1].text == lines_[3].text &&
        drawn &&
        lines_.size() == 2 * static_cast<size_t>(std::ranges::count(lines_[1].text, '|')) + 1;
    std::erase_if(lines_, [&](const GridLine& line) {
      if (IsAll(line.text, " ")) return line.text.size() != width && width > 0;
      if (IsRule(line.text, drawn) || (ruled && IsAll(line.text, "-|"))) return true;
      return IsAll(line.text, "-") && (dots || (width > 0 && line.text.size() != width));
    });
  }

  bool Split() {
    rows_.clear();
    for (const GridLine& line : lines_) rows_.emplace_back(line.text);
    return SplitRows(rows_, *spelling_, board_);
  }

  int cols() const {
    return board_.rows == 0 ? 0 : static_cast<int>(board_.cells.size()) / board_.rows;
  }

  // Editors trim the spaces that stand for empty cells at the ends of rows.
  void PadRows() {
    const size_t width = spelling_->size ? spelling_->size->cols : 3;
    if (std::ranges::all_of(rows_, [&](absl::string_view row) {
          return row.size() <= width && IsAll(row, "XOxo ");
        })) {
      for (GridLine& line : lines_) line.text.resize(width, ' ');
    }
  }

  // How many lines one board has.
  size_t Height() const {
    constexpr size_t kWidestStack = 5;  // Wider rows are more likely whole boards.
    if (spelling_->size) return spelling_->size->rows;
    const size_t width = board_.ragged && board_.rows > 0
                             ? (board_.cells.size() + board_.rows / 2) / board_.rows
                             : cols();
    const bool stack = width >= 3 && width <= kWidestStack &&
                       (lines_.size() % width == 0 || lines_.size() > 2 * width);
    return stack ? width : lines_.size();
  }

  // A line such as "1 2 3 4" is a row of the board only where its other cells show their numbers
  // too.
  bool IsHeading(const GridLine& line) {
    const int columns = HeadedColumns(line.text);
    if (columns == 0) return false;
    const bool split = Split();
    const auto numbered = [&](const RawBoard::Piece& cell) { return cell.token >= 2 * columns; };
    if (columns > 3) return !split || std::ranges::none_of(board_.cells, numbered);
    return &line == lines_.data() && lines_.size() > 1 && (!split || board_.rows % 3 != 0);
  }

  // Column numbers, over a board or under it, part it from the next.
  bool Emit(bool last) {
    DropRules();
    for (size_t at = 0; at < lines_.size(); ++at) {
      if (!IsHeading(lines_[at])) continue;
      std::vector<GridLine> rest(lines_.begin() + at + 1, lines_.end());
      lines_.resize(at);
      if (!EmitBoards(true)) return false;
      lines_ = std::move(rest);
      return Emit(last);
    }
    return EmitBoards(last);
  }

  bool EmitBoards(bool last) {
    if (lines_.size() > 1 && IsBoardNumber(lines_[0].text) &&
        lines_[1].text.size() > lines_[0].text.size())
      lines_.erase(lines_.begin());
    if (std::ranges::all_of(lines_, [](const GridLine& line) { return IsAll(line.text, " "); }) &&
        lines_.size() < 3) {
      lines_.clear();
    }
    if (lines_.empty()) return true;
    if ((!Split() || cols() < 3) && lines_.size() >= 3) {
      PadRows();
      Split();
    }
    const size_t height = Height();
    size_t at = 0;
    for (; at < lines_.size() && (last || at + height <= lines_.size()); at += height) {
      const auto rows = std::span(rows_).subspan(at, std::min(height, lines_.size() - at));
      // The newline at the end marks even a single line as a row.
      const std::string text = absl::StrJoin(rows, "\n") + "\n";
      FieldRow row;
      row.line = lines_[at].number;
      row.lines = static_cast<int>(rows.size());
      row.fields = {text};
      if (rows.size() == 1 && (height != 1 || !spelling_->size))
        row.problem = "it has only one row";
      // One line without a stone is a caption: the board's number, perhaps.
      const bool caption = !row.problem.empty() && !IsDrawn(text) &&
                           (Bare(rows[0]).size() < 3 || WholeNumber(Bare(rows[0])));
      if (!caption && !visit_(row)) return false;
    }
    lines_.erase(lines_.begin(), lines_.begin() + std::min(at, lines_.size()));
    return true;
  }

  const Spelling* spelling_;
  RowVisitor visit_;
  std::vector<GridLine> lines_;
  std::vector<absl::string_view> rows_;
  RawBoard board_;
};

}  // namespace

void ParseGrids(const Spelling& spelling, Cursor& cursor, RowVisitor visit) {
  GridBlock block(spelling, visit);
  for (absl::string_view line; cursor.NextLine(line);) {
    const bool spaces = IsAll(line, " \t");

    const bool row = spaces ? !line.empty() && (block.TakesSpaces(line) || line[0] == '\t')
                            : !IsComment(line, spelling) && !IsAll(line, "[]() ") &&
                                  (IsRule(line, false) || IsGridRow(line, spelling));
    if (!(row ? block.Add(cursor.line() - 1, line) : block.End())) return;
  }
  if (!cursor.cut() && cursor.status().ok()) block.End();
}

}  // namespace noughts::internal
