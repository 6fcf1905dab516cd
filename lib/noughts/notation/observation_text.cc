#include "noughts/notation/board_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "absl/strings/match.h"

namespace noughts::internal {
namespace {

constexpr size_t kMostNumbers = size_t{3} * kMaxCells;
constexpr int8_t kNoNumber = 2;

// Adds the items of a list of any depth, and gives its sides. They are empty if it is ragged.
std::vector<int> AddNumbers(absl::string_view text, RawBoard& board) {
  constexpr absl::string_view kBetween = "[]() ,;\t\n\"'";
  // NumPy puts words around a list.
  if (const size_t start = text.find('['); start != absl::string_view::npos)
    text = text.substr(start, text.rfind(']') + 1 - start);
  const bool packed = text.find_first_not_of("01") == absl::string_view::npos;
  std::vector<int> sides = {0};
  std::vector<int> open = {0};
  for (size_t at = 0, end = 1; at < text.size() && board.cells.size() <= kMostNumbers; at = end++) {
    if (text[at] == '[' || text[at] == '(') {
      ++open.back();
      open.push_back(0);
      sides.resize(std::max(sides.size(), open.size()));
    } else if ((text[at] == ']' || text[at] == ')') && open.size() > 1) {
      int& side = sides[open.size() - 1];
      if (side != 0 && side != open.back()) return {};
      side = open.back();
      open.pop_back();
    } else if (!absl::StrContains(kBetween, text[at])) {
      if (!packed) end = std::min(text.find_first_of(kBetween, at), text.size());
      board.Add(text.substr(at, end - at), {});
      ++open.back();
    }
  }
  sides[0] = open[0];
  // A batch of one is its only item.
  while (sides.size() > 1 && sides[0] == 1) sides.erase(sides.begin());
  return sides;
}

int8_t NumberOfPiece(const RawBoard::Piece& piece, const Spelling& spelling) {
  const Token token = piece.token;
  if (PlanesOf(spelling.layout) > 1) {
    if (absl::EqualsIgnoreCase(piece.text, "true")) return 1;
    if (absl::EqualsIgnoreCase(piece.text, "false")) return 0;
  } else if (token == kBlank || token == kNothing) {
    return 0;
  } else if (spelling.symbols && token != kUnknown) {
    return token == kLetterX ? 1 : -1;
  }
  return IsNumber(token) && token <= 1 ? static_cast<int8_t>(token) : kNoNumber;
}

std::optional<BoardSize> SizeOfPlanes(const RawBoard& board, int planes,
                                      std::optional<BoardSize> size) {
  const auto count = static_cast<int>(board.cells.size());
  const auto side = static_cast<int>(std::lround(std::sqrt(count / planes)));
  if (!size && side >= 3) size = {side, side};
  const bool fits =
      size && size->rows * size->cols * planes == count && count <= planes * kMaxCells;
  return fits ? size : std::nullopt;
}

bool DecodeCells(const Spelling& spelling, BoardSize size, RawBoard& board) {
  const Observer observer(spelling.layout, size.spec(), spelling.gravity);
  std::array<int8_t, kMostNumbers> numbers;
  std::array<Mark, kMaxCells> marks;
  std::ranges::transform(board.cells, numbers.begin(), [&](const RawBoard::Piece& piece) {
    return NumberOfPiece(piece, spelling);
  });
  const size_t cells = size.spec().cells();
  const size_t decoded = observer.Decode(std::span(numbers).first(observer.size()),
                                         spelling.starter, std::span(marks).first(cells));
  board.cells.resize(cells);
  board.rows = size.rows;
  board.layers = size.layers;
  for (size_t cell = 0; decoded == cells && cell < cells; ++cell)
    board.cells[cell].token =
        std::array{kBlank, kLetterX, kLetterO}[static_cast<size_t>(marks[cell])];
  if (decoded == cells) return true;
  board.problem =
      PlanesOf(spelling.layout) > 1
          ? "its planes are not those of the {layout}: a cell is in two, in none, or is not 0 or 1"
          : "a cell is not 1, -1 or 0; {symbols} names the mover's stones, the other's and an "
            "empty cell";
  return false;
}

}  // namespace

Spelling WithoutLayout(Spelling spelling) {
  if (spelling.layout == CellLayout::kByColumn && spelling.size)
    spelling.size = {spelling.size->cols, spelling.size->rows};
  spelling.layout = CellLayout::kRows;
  return spelling;
}

bool SplitObservation(absl::string_view text, const Spelling& spelling, RawBoard& board) {
  const int planes = PlanesOf(spelling.layout);
  if (planes == 1)
    return SplitBoard(text, WithoutLayout(spelling), board) && ArrangeCells(spelling, board);

  board.Clear();
  std::vector<int> sides = AddNumbers(text, board);
  std::optional<BoardSize> size = spelling.size;
  // Beside the planes, a nested list has a board's cells in one side, or its rows and columns.
  if (sides.size() > 1) {
    const auto of_planes =
        spelling.layout == CellLayout::kPettingZoo ? sides.end() - 1 : sides.begin();
    const bool planes_fit = *of_planes == planes;
    sides.erase(of_planes);
    if (!size && sides.size() == 2) size = {sides[0], sides[1]};
    if (!planes_fit || (sides.size() > 1 && (!size || sides.back() != size->cols))) sides.clear();
  }
  size = sides.empty() ? std::nullopt : SizeOfPlanes(board, planes, size);
  if (size) return DecodeCells(spelling, *size, board) && board.SizeIn(spelling);
  board.problem = "it does not have the shape of the {layout}, for a board of this {size}";
  return false;
}

bool ArrangeCells(const Spelling& spelling, RawBoard& board) {
  if (spelling.layout == CellLayout::kRows) return board.unknown() == 0 && board.SizeIn(spelling);
  const int planes = PlanesOf(spelling.layout);
  std::optional<BoardSize> size = planes > 1 ? SizeOfPlanes(board, planes, spelling.size)
                                             : board.SizeIn(WithoutLayout(spelling));
  if (!size) return false;
  if (planes > 1 || spelling.layout == CellLayout::kRelative)
    return DecodeCells(spelling, *size, board);

  if (spelling.layout == CellLayout::kByColumn)
    size = spelling.size.value_or(BoardSize{size->cols, size->rows});
  const Observer observer(spelling.layout, size->spec(), spelling.gravity);
  const std::vector<RawBoard::Piece> by_place = board.cells;
  for (int place = 0; place < std::ssize(by_place); ++place)
    board.cells[observer.CellAt(place)] = by_place[place];
  board.rows = size->rows;
  return board.unknown() == 0;
}

}  // namespace noughts::internal
