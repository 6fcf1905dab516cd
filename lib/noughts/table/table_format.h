// The pieces of a table file, which docs/table-format.md specifies.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::internal {

static_assert(std::endian::native == std::endian::little,
              "table files are read as little-endian words");

inline constexpr std::string_view kTableMagic = "\x89NOUGHTS";

inline constexpr int kRowsPerPiece = 1024;
inline constexpr size_t kPositionsPerPiece = 4096;
inline constexpr size_t kMostPieceWords = size_t{1} << 23;

// After the magic.
struct TableHeader {
  uint64_t version;
  uint64_t file_bytes;
  uint64_t root_offset;
  uint64_t root_bytes;
};

enum class PieceKind : uint8_t { kRoot, kPatterns, kIndex, kBits, kListIndex, kList, kLastPly };

// A piece's first word. `side` is the half for patterns, and otherwise 0 where X aims to win.
constexpr uint64_t PieceTag(PieceKind kind, int side = 0, int ply = 0, StoneCounts counts = {},
                            uint64_t number = 0) {
  return number << 32 | static_cast<uint32_t>(kind) << 28 | side << 24 | ply << 16 | counts.x << 8 |
         counts.o;
}

// The same for a block's index or its bits. Under gravity, the number has the centre's code as its
// lowest digit.
inline uint64_t PieceTag(const Game& game, PieceKind kind, int side, const Block& block,
                         uint64_t number = 0) {
  if (block.centre != 0) number = number << (game.rows() + 1) | block.centre;
  return PieceTag(kind, side, block.ply, block.a, number);
}

// An opening book has this among the root's entries, and so has a table that leaves its late plies
// to a search.
inline void AppendLastPly(int ply, bool rest_is_searched, std::vector<uint64_t>& root) {
  root.insert(root.end(), {PieceTag(PieceKind::kLastPly), static_cast<uint64_t>(ply),
                           uint64_t{rest_is_searched}});
}

constexpr int SideOf(Mark winner) { return winner == Mark::kX ? 0 : 1; }

// A list has two words and two bits for each position.
constexpr size_t WordsOfList(size_t positions) { return 2 * positions + (positions + 31) / 32; }
constexpr size_t PositionsInList(size_t words) { return words * 32 / 65; }

// Two bits for a value in a list: 0 for a draw, 1 if X wins and 2 if O does.
constexpr uint64_t CodeOfValue(Outcome value) { return static_cast<uint64_t>(value) % 4; }
constexpr Outcome ValueOfCode(uint64_t code) {
  return code == 0 ? Outcome::kDraw : static_cast<Outcome>(code);
}

constexpr int PiecesPerStrip(int rows) { return (rows + kRowsPerPiece - 1) / kRowsPerPiece; }

}  // namespace noughts::internal
