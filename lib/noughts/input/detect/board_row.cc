#include "noughts/input/detect/rows.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/notation/board_text.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {
namespace {

std::string ExplainCell(const RawBoard& board, size_t cell) {
  return absl::StrFormat("cell %d is %s, which is not X, O or an empty cell", cell + 1,
                         Excerpt(board.cells[cell].text));
}

// A cell too many or too few would move the others, and a label could then pass for a cell.
bool IsOutOfStep(const FieldRow& row, const ColumnMapping& mapping, const Spelling& spelling) {
  const Window& window = mapping.window;
  const size_t count = row.fields.size();
  if (window.each != Window::Each::kCell || count == mapping.width) return false;
  if (mapping.format.kind == FileFormat::Kind::kJson &&
      mapping.format.take == FileFormat::Take::kValue) {
    return false;
  }
  if (count < window.end()) return true;
  // Spaces also part the words of a remark.
  const bool spaced = mapping.format.delimiter == FileFormat::kSpaces;
  if (count < mapping.width) return !spaced || !mapping.alphabet.letters();
  const Token next = spelling.TokenOf(row.fields[window.end()]);
  return next != kUnknown &&
         std::any_of(row.fields.begin() + mapping.width, row.fields.end(),
                     [](absl::string_view text) { return !Bare(text).empty(); });
}

}  // namespace

bool SplitWindow(const FieldRow& row, const Window& window, const Spelling& spelling,
                 RawBoard& board) {
  board.Clear();
  if (!row.problem.empty()) return false;
  if (window.each == Window::Each::kWhole) {
    return SplitBoard(row.field(window.first), spelling, board);
  }
  if (window.each == Window::Each::kRow) {
    if (row.fields.size() < window.end()) return false;
    SplitRows(std::span(row.fields).subspan(window.first, window.count), WithoutLayout(spelling),
              board);
  } else {
    for (size_t i = window.first; i < window.end(); ++i) board.Add(row.field(i), spelling);
  }
  return ArrangeCells(spelling, board);
}

std::string DecodeBoard(const FieldRow& row, const ColumnMapping& mapping, const Spelling& spelling,
                        RawBoard& board, std::vector<Mark>& marks, BoardSize& size) {
  if (!row.problem.empty()) return row.problem;
  if (IsOutOfStep(row, mapping, spelling)) {
    return absl::StrCat("it has ", Counted(row.fields.size(), "column"), ", not ", mapping.width);
  }
  // Under a header, a rule or a row of units would pass for the empty board.
  if (!mapping.alphabet.letters() && row.fields.size() > mapping.window.count &&
      std::ranges::count(row.fields, "-") == std::ssize(row.fields)) {
    return "it has only dashes, in a file whose cells are numbers";
  }
  const bool split = SplitWindow(row, mapping.window, spelling, board);
  if (split) size = *board.SizeIn(spelling);
  if (!split || !IsCredible(size, mapping.size)) return ExplainCells(board, spelling, mapping.size);
  const size_t decoded = mapping.alphabet.Decode(board, marks);
  return decoded == marks.size() ? "" : ExplainCell(board, decoded);
}

std::string ExplainCells(const RawBoard& board, const Spelling& spelling,
                         std::optional<BoardSize> usual) {
  const size_t count = board.cells.size();
  if (count == 0) return "it has no board";
  if (board.problem != nullptr) return Advice(board.problem);
  const size_t unknown =
      std::ranges::find(board.cells, kUnknown, &RawBoard::Piece::token) - board.cells.begin();
  if (unknown < count) return ExplainCell(board, unknown);
  if (board.ragged) return "its rows differ in length";
  if (!usual) usual = spelling.size;
  if (board.rows > 0) {
    const BoardSize size = {board.rows, static_cast<int>(count) / board.rows,
                            std::max(board.layers, 1)};
    return absl::StrCat("it is ", SizeText(size.spec()), ", ",
                        usual ? "not " + SizeText(usual->spec())
                              : absl::StrFormat("and the limit is %1$dx%1$d", Game::kMaxSide));
  }
  return absl::StrCat(
      "it has ", Counted(count, "cell"), ", ",
      usual ? absl::StrCat("not ", usual->rows * usual->cols)
            : Advice("which make no square; give its {size}, or put '/' between its rows"));
}

}  // namespace noughts::internal
