// The sweep's unit of memory. docs/algorithms.md has the whole picture.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace noughts::internal {

// 512 positions that share their pattern a on half A. With G symmetries, bit i of word w * G + g is
// the position a ∪ g·b, where b is the pattern of column 64 * w + i:
//
//   square, G = 8      | g=0 | g=1 | g=2 | g=3 | g=4 | g=5 | g=6 | g=7 |     columns 0-63
//   rectangle, G = 4   | g=0 | g=1 | g=2 | g=3 | g=0 | g=1 | g=2 | g=3 |     0-63, then 64-127
//
// Under gravity G is 1, and a Row is simply 512 columns.
//
// The layout is the same for every vector width.
struct alignas(64) Row {
  static constexpr int kWords = 8;

  std::array<uint64_t, kWords> words;
};

// A tile is as many consecutive Rows as a Row has columns. The rows and columns that pad a block to
// whole tiles hold arbitrary bits; no move starts from them, and nothing counts them.
constexpr int TileSide(int symmetries) { return 64 * Row::kWords / symmetries; }
constexpr size_t TileBytes(int symmetries) { return TileSide(symmetries) * sizeof(Row); }

inline constexpr int kMaxTileSide = TileSide(4);

// The tiles of a band from left to right, or those of a strip from top to bottom.
using Tiles = std::span<Row* const>;

// The tile to fetch while working on tile i. After the last comes the last again.
inline const Row* TileAfter(Tiles tiles, size_t i) {
  return tiles[std::min(i + 1, tiles.size() - 1)];
}

}  // namespace noughts::internal
