// The vector code of the sweep under gravity. Each function works on one band or strip.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "noughts/sweep/tile.h"

namespace noughts::internal {

// The kernel gathers this many rows at a time.
inline constexpr int kGatherRows = 64;

// Where a row of a strip lies. As it is first made, it stands for no row.
struct alignas(4) RowPlace {
  static constexpr int kMostTiles = UINT16_MAX;

  static RowPlace OfRow(uint32_t row) {
    return {static_cast<uint16_t>(1 + row / TileSide(1)),
            static_cast<uint16_t>(row % TileSide(1) * Row::kWords)};
  }

  uint16_t tile = 0;  // From 1.
  uint16_t word = 0;
};

// Takes a row of a strip for each row of a result. The rows of several gathers are ORed.
struct Gather {
  const Row* const* tiles;  // A row of zeros, and then the strip's tiles.
  const RowPlace* places;   // Padded to a multiple of kGatherRows.
};

using Gathers = std::span<const Gather>;

// Transposes a band, so that turned[c] is its column c. The band has that many rows.
void TurnSquares(Tiles band, int rows, Row* turned);

// Gathers so many rows, and fills a band with their transpose. Only their first `columns` matter.
void GatherAndTurn(Gathers gathers, int rows, int columns, Tiles band);

// The bits in so many gathered rows.
uint64_t CountGathered(Gathers gathers, int rows);

// Where the positions of a strip have a line, or are no part of the block.
struct StripMask {
  const uint32_t* slot_of_row;
  const Row* by_slot;
  Row columns;  // Those that count as a line in every row.
};

struct StripCount {
  uint64_t all = 0;
  uint64_t lineless = 0;
};

struct ReachedCount {
  StripCount positions;
  StripCount symmetric;
};

// Gathers so many rows, counts them, and stores in `strip` those bits that have no line. That may
// be too short for the rows that have none. A block that is its own mirror image has its symmetric
// positions on the diagonal, which meets the strip from row `diagonal` on.
ReachedCount ReachRows(Gathers gathers, int rows, const StripMask& mask,
                       std::optional<int> diagonal, Tiles strip);

// The gathered rows, and every word's `start`, are the positions from which a move gets the
// mover's aim. It stores the rest, but for those in the mask.
void SolveGathered(Gathers gathers, int rows, const StripMask& mask, uint64_t start, Tiles strip);

// Stores in `reached` the gathered bits that are not in the mask, and counts those of them that the
// strip has too.
uint64_t CountReached(const Gather& gather, int rows, const StripMask& mask, Tiles strip,
                      Row* reached);

}  // namespace noughts::internal
