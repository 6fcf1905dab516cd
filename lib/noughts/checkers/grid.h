#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "noughts/engine/board.h"
#include "noughts/engine/game_rules.h"

namespace noughts::internal {

// A view of a board's marks, row by row, for the checkers that use no bitboards.
struct Grid {
  BoardSpec spec;
  std::span<const Mark> marks;

  Mark at(int row, int col) const { return marks[row * spec.cols + col]; }
};

// The marks of one cell on sixteen boards. Every processor that we run on has vectors of this size.
using ManyMarks = uint8_t __attribute__((vector_size(16)));
inline constexpr size_t kManyBoards = sizeof(ManyMarks);

// So many grids at once.
struct ManyGrids {
  BoardSpec spec;
  std::span<const ManyMarks> marks;

  ManyMarks at(int row, int col) const { return marks[row * spec.cols + col]; }

  // Each board's Outcome, given who has a line on it.
  ManyMarks OutcomesWith(ManyMarks owners) const {
    ManyMarks open = owners;
    for (const ManyMarks cell : marks) open |= cell == 0 ? 1 : ManyMarks();
    return open == 0 ? static_cast<uint8_t>(Outcome::kDraw) : owners;
  }
};

inline Grid GridOf(const Board& board) { return {SpecOf(board.game()), board.marks()}; }

}  // namespace noughts::internal
