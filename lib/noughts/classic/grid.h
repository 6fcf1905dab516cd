#ifndef NOUGHTS_CLASSIC_GRID_H_
#define NOUGHTS_CLASSIC_GRID_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/board.h"

namespace noughts::classic {

// A board as the exercises write it: rows of "X", "O" and "".
using Grid = std::vector<std::vector<std::string>>;

// InvalidArgument unless the grid is a rectangle of those three. `k` is as for Game::Create.
absl::StatusOr<Board> ToBoard(const Grid& grid, std::optional<int> k = std::nullopt);

Grid ToGrid(const Board& board);

}  // namespace noughts::classic

#endif  // NOUGHTS_CLASSIC_GRID_H_
