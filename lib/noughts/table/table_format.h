// The pieces of a table file, which docs/table-format.md specifies.
#ifndef NOUGHTS_TABLE_TABLE_FORMAT_H_
#define NOUGHTS_TABLE_TABLE_FORMAT_H_

#include <bit>
#include <cstdint>
#include <string_view>

#include "noughts/engine/game.h"
#include "noughts/sweep/layout.h"

namespace noughts::internal {

static_assert(std::endian::native == std::endian::little,
              "table files are read as little-endian words");

inline constexpr std::string_view kTableMagic = "\x89NOUGHTS";
inline constexpr uint64_t kTableVersion = 1;
inline constexpr int kRowsPerPiece = 1024;

// After the magic.
struct TableHeader {
  uint64_t version;
  uint64_t file_bytes;
  uint64_t root_offset;
  uint64_t root_bytes;
};

enum class PieceKind : uint8_t { kRoot, kPatterns, kIndex, kBits };

// A piece's first word. `side` is the half for patterns, and otherwise 0 where X aims to win.
constexpr uint64_t PieceTag(PieceKind kind, int side = 0, int ply = 0, StoneCounts counts = {},
                            uint64_t number = 0) {
  return number << 32 | static_cast<uint32_t>(kind) << 28 | side << 24 | ply << 16 | counts.x << 8 |
         counts.o;
}

constexpr int SideOf(Mark winner) { return winner == Mark::kX ? 0 : 1; }

constexpr int PiecesPerStrip(int rows) { return (rows + kRowsPerPiece - 1) / kRowsPerPiece; }

}  // namespace noughts::internal

#endif  // NOUGHTS_TABLE_TABLE_FORMAT_H_
