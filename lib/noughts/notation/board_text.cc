#include "noughts/notation/board_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace noughts::internal {
namespace {

constexpr std::array<absl::string_view, 4> kUprights = {"|", "│", "┃", "║"};

// Cutting stops here, so that a long text costs no more than a large board.
constexpr size_t kMostPieces = 4 * size_t{kMaxCells};

bool OpensList(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return absl::StartsWith(text, "[") || absl::StartsWith(text, "(");
}

// Marks the cells from `start` on as a row.
void EndRow(RawBoard& board, size_t start) {
  const size_t width = board.cells.size() - start;
  board.ragged |= width == 0 || start != width * board.rows;
  ++board.rows;
}

void AddCharacters(absl::string_view text, const Spelling& spelling, RawBoard& board) {
  while (!text.empty() && board.cells.size() < kMostPieces) {
    const absl::string_view cell = spelling.FirstCell(text);
    board.Add(cell, spelling);
    text.remove_prefix(cell.size());
  }
}

// A run of spaces is one separator.
void AddSeparated(absl::string_view text, absl::string_view separator, const Spelling& spelling,
                  RawBoard& board) {
  for (const absl::string_view cell : absl::StrSplit(text, separator)) {
    if (board.cells.size() == kMostPieces) break;
    if (separator != " " || !Bare(cell).empty()) board.Add(cell, spelling);
  }
}

// The items of a list in JSON's, Python's or NumPy's spelling. Its innermost lists are rows.
void AddList(absl::string_view text, const Spelling& spelling, RawBoard& board) {
  size_t row_start = board.cells.size();
  bool item_due = false;
  for (size_t at = 0; at < text.size() && board.cells.size() < kMostPieces;) {
    const char c = text[at];
    size_t end = at + 1;
    if (c == ']' || c == ')') {
      if (board.cells.size() > row_start) EndRow(board, row_start);
      row_start = board.cells.size();
      item_due = false;
    } else if (c == ',') {
      if (item_due) board.Add("", spelling);
      item_due = board.cells.size() > row_start;
    } else if (c == '[' || c == '(') {
      item_due = true;
    } else if (c == '"' || c == '\'') {
      end = std::min(text.find(c, end), text.size());
      board.Add(text.substr(at + 1, end++ - at - 1), spelling);
      item_due = false;
    } else if (!absl::ascii_isspace(c)) {
      end = std::min(text.find_first_of(",[]() \t\n", at), text.size());
      board.Add(text.substr(at, end - at), spelling);
      item_due = false;
    }
    at = end;
  }
  board.ragged |= board.cells.size() > row_start;
}

// Keeps the best of several ways to cut one text: known cells first, then a possible size.
class Cuts {
 public:
  explicit Cuts(RawBoard& board) : board_(&board) { board.Clear(); }

  // Rates what the board holds, and clears it for the next way unless it is perfect.
  bool Perfect(bool fits) {
    const size_t unknown = board_->unknown();
    if (fits && unknown == 0) return true;
    const double known = 1 - (unknown + 0.01) / (board_->cells.size() + 0.01);
    const double score = known + (fits ? 0.3 : 0) + (board_->ragged ? 0 : 0.01);
    if (score > best_score_) {
      best_score_ = score;
      std::swap(best_, *board_);
    }
    board_->Clear();
    return false;
  }

  bool Fail() {
    std::swap(best_, *board_);
    return false;
  }

 private:
  RawBoard* board_;
  RawBoard best_;
  double best_score_ = -1;
};

// "| X O _ |".
bool HasOnlyBorders(absl::string_view row) {
  row = absl::StripAsciiWhitespace(row);
  return row.size() > 5 && row.front() == '|' && row.find('|', 1) == row.size() - 1;
}

void DropFirstColumn(RawBoard& board) {
  const size_t cols = board.cells.size() / board.rows;
  size_t kept = 0;
  for (size_t i = 0; i < board.cells.size(); ++i) {
    if (i % cols != 0) board.cells[kept++] = board.cells[i];
  }
  board.cells.resize(kept);
}

// Whether the rows are numbered, up or down, in a column that a board would not have.
bool HasRowNumbers(const RawBoard& board, const Spelling& spelling) {
  const int cols = static_cast<int>(board.cells.size()) / board.rows;
  if (board.ragged || board.rows < 3 ||
      (spelling.size ? cols != 1 + spelling.size->cols : board.rows == 3 && cols != 4)) {
    return false;
  }
  const auto number = [&](int row) { return WholeNumber(Bare(board.cells[row * cols].text)); };
  if (!number(0) || !number(1)) return false;
  const int step = *number(1) - *number(0);
  for (int row = 2; row < board.rows; ++row) {
    if (number(row) != *number(0) + row * step) return false;
  }
  return std::abs(step) == 1;
}

// The shapes that settle how rows are cut: the size given, or a square, or a stack of either.
bool IsLikelyShape(const RawBoard& board, const Spelling& spelling) {
  if (board.ragged || board.rows == 0) return false;
  const int cols = static_cast<int>(board.cells.size()) / board.rows;
  if (spelling.size) return cols == spelling.size->cols;
  return cols >= 3 && board.rows % cols == 0;
}

void AddSeparatedRows(std::span<const absl::string_view> rows, absl::string_view separator,
                      bool bordered, const Spelling& spelling, RawBoard& board) {
  for (absl::string_view row : rows) {
    if (bordered) {
      row = absl::StripAsciiWhitespace(row);
      // What stands before the border can only be the row's number.
      const size_t first = row.find(separator);
      board.ragged |= !absl::ConsumeSuffix(&row, separator) || first >= row.size() ||
                      (first > 0 && !WholeNumber(Bare(row.substr(0, first))));
      row.remove_prefix(first < row.size() ? std::min(first + separator.size(), row.size()) : 0);
    }
    const size_t start = board.cells.size();
    AddSeparated(row, separator, spelling, board);
    EndRow(board, start);
  }
}

// One character a cell.
void AddCharacterRows(std::span<const absl::string_view> rows, bool trim, const Spelling& spelling,
                      RawBoard& board) {
  for (const absl::string_view row : rows) {
    const size_t start = board.cells.size();
    AddCharacters(trim ? Bare(row) : row, spelling, board);
    EndRow(board, start);
  }
}

// Beside dots or digits, spaces are there to part the cells, and are no cells themselves.
void DisownSpaces(RawBoard& board) {
  const auto has = [&](auto test) {
    return std::ranges::any_of(board.cells, test, &RawBoard::Piece::token);
  };
  if (!has([](Token token) { return token == kNothing; }) ||
      !has([&](Token token) { return token == kBlank || token > 0; })) {
    return;
  }
  for (RawBoard::Piece& cell : board.cells) {
    if (cell.token == kNothing) cell.token = kUnknown;
  }
}

// Whether each piece is plainly one cell, and so no row: " X ", "-1" or "1.0", but not "120".
bool AreCells(const RawBoard& board) {
  return std::ranges::all_of(board.cells, [](const RawBoard::Piece& cell) {
    return cell.token != kUnknown && cell.token < 10;
  });
}

void SplitByCharacters(absl::string_view text, const Spelling& spelling, RawBoard& board) {
  if (absl::StrContains(text, '/')) {
    const std::vector<absl::string_view> rows =
        absl::StrSplit(text, absl::MaxSplits('/', kMostPieces));
    AddCharacterRows(rows, false, spelling, board);
  } else {
    AddCharacters(text, spelling, board);
  }
  DisownSpaces(board);
}

// "X O . X O . ...": 25 such cells have as many characters as a 7x7 board has cells.
bool IsSpacedOut(absl::string_view text) {
  for (size_t i = 0; i < text.size(); ++i) {
    if ((text[i] == ' ') != (i % 2 == 1)) return false;
  }
  return text.size() >= 17;
}

bool SplitList(absl::string_view text, const Spelling& spelling, RawBoard& board) {
  Cuts cuts(board);
  AddList(text, spelling, board);
  const bool flat = board.rows == 1;
  if (flat) board.rows = 0;
  std::vector<absl::string_view> items;
  const bool fits = board.SizeIn(spelling).has_value();
  const bool numbers =
      AreCells(board) && std::ranges::all_of(board.cells, IsNumber, &RawBoard::Piece::token);
  if (flat && !numbers && (!fits || board.unknown() > 0)) {
    for (const RawBoard::Piece& item : board.cells) items.push_back(item.text);
  }
  if (cuts.Perfect(fits)) return true;
  if (items.size() == 1 && !OpensList(items[0])) {
    // "[XO.XO.X..]", or a row of a CSV file that was read as a list.
    if (cuts.Perfect(SplitBoard(items[0], spelling, board))) return true;
  } else if (std::ranges::any_of(items, [](absl::string_view item) { return item.size() > 2; }) ||
             std::ranges::all_of(items, [](absl::string_view item) { return item.size() == 2; })) {
    SplitRows(items, spelling, board);
    if (cuts.Perfect(board.SizeIn(spelling).has_value())) return true;
  }
  return cuts.Fail();
}

std::vector<absl::string_view> RowsOf(absl::string_view text, absl::string_view separator) {
  absl::ConsumePrefix(&text, separator);
  absl::ConsumeSuffix(&text, separator);
  std::vector<absl::string_view> rows =
      absl::StrSplit(text, absl::MaxSplits(separator, 4 * Game::kMaxSide));
  const bool drawn = separator != "|" && IsDrawn(text);
  std::erase_if(rows, [&](absl::string_view row) {
    return IsRule(row, drawn) || (row.empty() && separator == " ");
  });
  return rows;
}

// False unless the text is two or more boards of one size, joined by "//".
bool SplitLayers(absl::string_view text, Spelling spelling, RawBoard& board) {
  if (spelling.size) spelling.size = {spelling.size->spec().rows, spelling.size->cols};
  RawBoard layer;
  for (const absl::string_view part : absl::StrSplit(text, "//")) {
    if (board.layers > Game::kMaxSide || !SplitBoard(part, spelling, layer)) return false;
    spelling.size = layer.SizeIn(spelling);
    board.cells.insert(board.cells.end(), layer.cells.begin(), layer.cells.end());
    board.rows += spelling.size.value_or(BoardSize{}).rows;
    ++board.layers;
  }
  return true;
}

}  // namespace

size_t RawBoard::unknown() const { return std::ranges::count(cells, kUnknown, &Piece::token); }

std::optional<BoardSize> RawBoard::SizeIn(const Spelling& spelling) const {
  const int count = static_cast<int>(cells.size());
  BoardSize size{};
  if (rows > 0) {
    // Where the size is given, layers need not be marked.
    size = {rows, count / rows, layers > 0 ? layers : spelling.size ? spelling.size->layers : 1};
  } else if (spelling.size) {
    size = *spelling.size;
  } else {
    size.rows = size.cols = count <= 9 ? 3 : static_cast<int>(std::lround(std::sqrt(count)));
  }
  if (ragged || size.rows * size.cols != count || size != spelling.size.value_or(size) ||
      count == 0 || count > kMaxCells || std::ranges::max(size.spec().sides()) > Game::kMaxSide) {
    return std::nullopt;
  }
  return size;
}

bool SplitRows(std::span<const absl::string_view> rows, const Spelling& spelling, RawBoard& board) {
  Cuts cuts(board);
  if (rows.empty()) return false;
  if (std::ranges::all_of(rows, HasOnlyBorders)) {
    std::vector<absl::string_view> insides;
    for (const absl::string_view row : rows)
      insides.push_back(row.substr(row.find('|') + 1, row.rfind('|') - row.find('|') - 1));
    if (cuts.Perfect(SplitRows(insides, spelling, board))) return true;
  }
  RawBoard rectangle;  // The first way that gives a rectangle of an unlikely shape.
  const auto done = [&] {
    if (board.rows > 0 && HasRowNumbers(board, spelling)) DropFirstColumn(board);
    if (rectangle.rows == 0 && !board.ragged && board.unknown() == 0) rectangle = board;
    return cuts.Perfect(IsLikelyShape(board, spelling));
  };
  const auto all = [&](absl::string_view part) {
    return std::ranges::all_of(rows, [&](auto row) { return absl::StrContains(row, part); });
  };
  if (std::ranges::all_of(rows, OpensList)) {
    for (const absl::string_view row : rows) AddList(row, spelling, board);
    if (done()) return true;
  }
  for (const absl::string_view upright : kUprights) {
    if (!all(upright)) continue;
    for (const bool bordered : {true, false}) {
      AddSeparatedRows(rows, upright, bordered, spelling, board);
      if (done()) return true;
    }
  }
  for (const absl::string_view separator : {",", ";", "\t", " "}) {
    if (!all(separator)) continue;
    AddSeparatedRows(rows, separator, false, spelling, board);
    if (done()) return true;
  }
  for (const bool trim : {true, false}) {
    AddCharacterRows(rows, trim, spelling, board);
    DisownSpaces(board);
    // Trimmed rows with spaces inside are no evidence of anything.
    if (trim && std::ranges::count(board.cells, kNothing, &RawBoard::Piece::token) > 0) {
      board.ragged = true;
    }
    // Nor is a trimmed rectangle, when the spaces around it would complete a square.
    if (trim && !IsLikelyShape(board, spelling) && rows[0].size() == rows.size())
      board.ragged = true;
    if (done()) return true;
  }
  if (rectangle.rows == 0) return cuts.Fail();
  board = std::move(rectangle);
  return true;
}

bool SplitBoard(absl::string_view text, const Spelling& spelling, RawBoard& board) {
  if (spelling.layout != CellLayout::kRows) return SplitObservation(text, spelling, board);
  if (OpensList(text)) return SplitList(text, spelling, board);
  Cuts cuts(board);
  const auto done = [&] { return cuts.Perfect(board.SizeIn(spelling).has_value()); };
  if (absl::StrContains(text, "//")) {
    if (SplitLayers(text, spelling, board) && done()) return true;
    board.Clear();
  }
  if (spelling.size || !IsSpacedOut(text)) {
    SplitByCharacters(text, spelling, board);
    if (done()) return true;
  }
  const absl::string_view trimmed = absl::StripAsciiWhitespace(text);
  if (trimmed.size() > 2 && trimmed.front() == trimmed.back() &&
      (trimmed.front() == '\'' || trimmed.front() == '"')) {
    SplitByCharacters(trimmed.substr(1, trimmed.size() - 2), spelling, board);
    if (done()) return true;
  }
  if (trimmed.size() < text.size()) {
    // Spaces around the cells are padding, unless spaces are cells: then one follows a comma.
    if (!absl::StrContains(trimmed, ' ')) {
      SplitByCharacters(trimmed, spelling, board);
      if (done()) return true;
    }
    if (text.front() == ' ') {
      SplitByCharacters(text.substr(1), spelling, board);
      if (done()) return true;
    }
  }
  for (const absl::string_view separator : {"\n", "\\n", "/", ";", "|", ",", "\t", " "}) {
    if (!absl::StrContains(text, separator)) continue;
    const bool between_rows = separator == "\n" || separator == "\\n" || separator == "/";
    if (!between_rows) {
      // Unless a cell may be nothing at all, a bar at either end is a frame.
      const bool frame = separator == "|" && !absl::StrContains(text, "||");
      AddSeparated(frame ? absl::StripPrefix(absl::StripSuffix(text, "|"), "|") : text, separator,
                   spelling, board);
      const bool cells = AreCells(board);
      if (done()) return true;
      if (cells) continue;
    }
    SplitRows(RowsOf(text, separator), spelling, board);
    // Other separators mark rows only if that gives a board of a usual size.
    if (between_rows || spelling.size ||
        (board.rows >= 3 && board.cells.size() >= size_t{3} * board.rows)) {
      if (done()) return true;
    }
    board.Clear();
  }
  return cuts.Fail();
}

bool IsDrawn(absl::string_view line) {
  return std::ranges::any_of(kUprights, [&](auto bar) { return absl::StrContains(line, bar); });
}

bool IsRule(absl::string_view line, bool drawn) {
  for (const absl::string_view stroke : {"─", "━", "═"}) {
    if (absl::StrContains(line, stroke)) return true;
  }
  if (line.find_first_not_of("-+=_|: \t") != absl::string_view::npos) return false;
  if (line.find_first_of("+=") != absl::string_view::npos) return true;
  if (absl::StrContains(line, '|')) return absl::StrContains(line, "--");
  return drawn && line.find_first_of("-_") != absl::string_view::npos;
}

}  // namespace noughts::internal
