#include "noughts/classic/classic.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "noughts/base/status_macros.h"

namespace noughts::classic {

absl::StatusOr<Board> ToBoard(const Grid& grid, std::optional<int> k) {
  const size_t cols = grid.empty() ? 0 : grid.front().size();
  NOUGHTS_ASSIGN_OR_RETURN(const Game game,
                           Game::Create(static_cast<int>(grid.size()), static_cast<int>(cols), k));
  std::vector<Mark> marks;
  for (size_t row = 0; row < grid.size(); ++row) {
    if (grid[row].size() != cols) {
      return absl::InvalidArgumentError(
          absl::StrFormat("row %d has %d cells, but row 0 has %d", row, grid[row].size(), cols));
    }
    for (const std::string& cell : grid[row]) {
      if (cell != "X" && cell != "O" && !cell.empty()) {
        return absl::InvalidArgumentError(absl::StrFormat(
            R"(row %d, column %d is "%s", not "X", "O" or "")", row, marks.size() % cols, cell));
      }
      marks.push_back(cell.empty() ? Mark::kEmpty : cell == "X" ? Mark::kX : Mark::kO);
    }
  }
  return Board::Create(game, std::move(marks));
}

Grid ToGrid(const Board& board) {
  Grid grid(board.game().cells() / board.game().cols());
  int cell = 0;
  for (const Mark mark : board.marks()) {
    grid[cell++ / board.game().cols()].emplace_back(mark == Mark::kEmpty ? "" : ToString(mark));
  }
  return grid;
}

}  // namespace noughts::classic
