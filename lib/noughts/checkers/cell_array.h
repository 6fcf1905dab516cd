// Boards as arrays of numbers, as NumPy holds them.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"

namespace noughts::internal {

// Boards one after another, each row by row.
struct CellArray {
  const void* cells;
  size_t boards;
  int cell_bytes;  // 1, 2, 4 or 8.
  // The bits of a cell that holds each mark.
  uint64_t x;
  uint64_t o;
  uint64_t empty;
};

// Classify for each board. InvalidArgument, with its place, for a cell that is no mark.
absl::Status ClassifyArray(const Game& game, const CellArray& array, std::span<Outcome> outcomes,
                           const Resources& resources);

// Up to `count` boards from `first`. InvalidArgument also for one that no game reaches.
absl::StatusOr<std::vector<Position>> PositionsIn(const Game& game, const CellArray& array,
                                                  size_t first, size_t count);

// Sets a bit in `x` or `o` for each of `count` cells from `first` that holds that mark. Returns how
// many of them come before one that is no mark.
size_t PackCells(const CellArray& array, size_t first, size_t count, uint64_t* x, uint64_t* o);

}  // namespace noughts::internal
