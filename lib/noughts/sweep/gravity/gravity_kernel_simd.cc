#include "noughts/sweep/gravity/gravity_kernel.h"

#include <algorithm>
#include <array>

#include "noughts/base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/sweep/gravity/gravity_kernel_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "noughts/sweep/bit_matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

constexpr int kSquare = TileSide(1);
// The rows that are gathered in registers.
constexpr int kTogether = std::max(1, 8 / kParts);

using Chunk = std::array<Row, kGatherRows>;

HWY_INLINE const Row& RowAt(const Gather& gather, int row) {
  const uint32_t place = gather.places[row];
  return gather.tiles[place / kSquare][place % kSquare];
}

// Gathers kGatherRows rows from `first` on, and gives each to finish(row, part, words).
template <typename Finish>
HWY_INLINE void GatherChunk(Gathers gathers, int first, uint64_t start, const Finish& finish) {
  for (int row = 0; row < kGatherRows; row += kTogether) {
    std::array<std::array<Words, kParts>, kTogether> sums;
    for (auto& sum : sums) sum.fill(hn::Set(kWordTag, start));
    for (const Gather& gather : gathers) {
#pragma GCC unroll 8
      for (int i = 0; i < kTogether; ++i) {
        const Row& source = RowAt(gather, first + row + i);
#pragma GCC unroll 8
        for (int part = 0; part < kParts; ++part)
          sums[i][part] = hn::Or(sums[i][part], LoadPart(source, part));
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < kTogether; ++i) {
#pragma GCC unroll 8
      for (int part = 0; part < kParts; ++part) finish(row + i, part, sums[i][part]);
    }
  }
}

HWY_INLINE void GatherInto(Gathers gathers, int first, Chunk& chunk) {
  GatherChunk(gathers, first, 0,
              [&](int row, int part, Words words) HWY_ATTR { StorePart(words, chunk[row], part); });
}

HWY_INLINE Words LoadMask(const StripMask& mask, int row, int part) {
  return hn::Or(LoadPart(mask.by_slot[mask.slot_of_row[row]], part), LoadPart(mask.columns, part));
}

HWY_NOINLINE uint64_t CountChunk(const Chunk& chunk) {
  Row all;
  all.words.fill(~uint64_t{0});
  return CountBits(chunk.data(), kGatherRows, all);
}

// Transposes a tile whose rows come from chunk_at(first), with zeros after the first `rows`. It
// goes by as many chunks as a vector has words, which then fit the first cache. Meanwhile it calls
// fetch(row) for each row.
template <typename ChunkAt, typename Fetch>
HWY_INLINE void TurnSquare(const ChunkAt& chunk_at, const Fetch& fetch, int rows, int columns,
                           Row* out) {
  std::array<Row, size_t{kWordLanes} * kPlaneStride> planes;
  const int parts = std::min(kParts, (columns - 1) / (64 * kWordLanes) + 1);
  for (int part = 0; part < kParts; ++part) {
    for (int lane = 0; lane < kWordLanes; ++lane) {
      const int first = (part * kWordLanes + lane) * 64;
      Row* const turned = &planes[lane * kPlaneStride];
      if (first < rows) {
        TransposePlanes(chunk_at(first), parts, turned,
                        [&](int row) HWY_ATTR { fetch(first + row); });
      } else {
        std::fill_n(turned, 64, Row{});
      }
    }
    SpreadPlanes(planes.data(), parts, part, out);
  }
}

void TurnSquaresFor(Tiles band, int rows, Row* turned) {
  for (size_t i = 0; i < band.size(); ++i, turned += kSquare) {
    const Row* const next = band[std::min(i + 1, band.size() - 1)];
    TurnSquare([&](int first) { return band[i] + first; },
               [&](int row) HWY_ATTR { Prefetch(next + row); }, rows, kSquare, turned);
  }
}

void GatherAndTurnFor(Gathers gathers, int rows, int columns, Tiles band) {
  Chunk chunk;
  for (size_t i = 0; i < band.size(); ++i) {
    const int start = static_cast<int>(i) * kSquare;
    const Row* const next = band[std::min(i + 1, band.size() - 1)];
    const auto chunk_at = [&](int first) HWY_ATTR {
      GatherInto(gathers, start + first, chunk);
      return chunk.data();
    };
    const auto fetch = [&](int row) HWY_ATTR {
      Prefetch(next + row);
      const int ahead = std::min(start + row + 2 * kGatherRows, rows - 1);
      for (const Gather& gather : gathers) Prefetch(&RowAt(gather, ahead));
    };
    TurnSquare(chunk_at, fetch, rows - start, columns, band[i]);
  }
}

uint64_t CountGatheredFor(Gathers gathers, int rows) {
  Chunk chunk;
  uint64_t count = 0;
  for (int first = 0; first < rows; first += kGatherRows) {
    GatherInto(gathers, first, chunk);
    count += CountChunk(chunk);
  }
  return count;
}

// The rows that pad a strip's last tile are zeros, so that they can be counted and compressed.
// This also ends the strip's streaming stores.
void ClearRest(int rows, Tiles strip) {
  const int end = static_cast<int>(strip.size()) * kSquare;
  const int first = (rows + kGatherRows - 1) / kGatherRows * kGatherRows;
  for (int row = first; row < end; ++row) {
    for (int part = 0; part < kParts; ++part)
      StreamPart(hn::Zero(kWordTag), strip.back()[row % kSquare], part);
  }
  hwy::FlushStream();
}

ReachedCount ReachRowsFor(Gathers gathers, int rows, const StripMask& mask,
                          std::optional<int> diagonal, Tiles strip) {
  ReachedCount count;
  Chunk all;
  Chunk lineless;
  for (int first = 0; first < rows; first += kGatherRows) {
    const bool stored = first / kSquare < std::ssize(strip);
    Row* const out = stored ? strip[first / kSquare] + first % kSquare : nullptr;
    GatherChunk(gathers, first, 0, [&](int row, int part, Words words) HWY_ATTR {
      const Words open = hn::AndNot(LoadMask(mask, first + row, part), words);
      StorePart(words, all[row], part);
      StorePart(open, lineless[row], part);
      if (stored) StreamPart(open, out[row], part);
    });
    count.positions.all += CountChunk(all);
    count.positions.lineless += CountChunk(lineless);
    if (!diagonal || first < *diagonal || first >= *diagonal + kSquare) continue;
    for (int row = 0; row < kGatherRows; ++row) {
      count.symmetric.all += all[row].words[first % kSquare / 64] >> row & 1;
      count.symmetric.lineless += lineless[row].words[first % kSquare / 64] >> row & 1;
    }
  }
  ClearRest(rows, strip);
  return count;
}

void SolveGatheredFor(Gathers gathers, int rows, const StripMask& mask, uint64_t start,
                      Tiles strip) {
  for (int first = 0; first < rows; first += kGatherRows) {
    Row* const out = strip[first / kSquare] + first % kSquare;
    GatherChunk(gathers, first, start, [&](int row, int part, Words words) HWY_ATTR {
      StreamPart(hn::Not(hn::Or(LoadMask(mask, first + row, part), words)), out[row], part);
    });
  }
  ClearRest(rows, strip);
}

uint64_t CountReachedFor(const Gather& gather, int rows, const StripMask& mask, Tiles strip,
                         Row* reached) {
  Chunk both;
  uint64_t count = 0;
  for (int first = 0; first < rows; first += kGatherRows) {
    const Row* const solved = strip[first / kSquare] + first % kSquare;
    GatherChunk({&gather, 1}, first, 0, [&](int row, int part, Words words) HWY_ATTR {
      StorePart(hn::AndNot(LoadMask(mask, first + row, part), words), reached[first + row], part);
      StorePart(hn::And(LoadPart(solved[row], part), words), both[row], part);
    });
    count += CountChunk(both);
  }
  return count;
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(TurnSquaresFor);
HWY_EXPORT(GatherAndTurnFor);
HWY_EXPORT(CountGatheredFor);
HWY_EXPORT(ReachRowsFor);
HWY_EXPORT(SolveGatheredFor);
HWY_EXPORT(CountReachedFor);

void TurnSquares(Tiles band, int rows, Row* turned) {
  HWY_DYNAMIC_DISPATCH(TurnSquaresFor)(band, rows, turned);
}

void GatherAndTurn(Gathers gathers, int rows, int columns, Tiles band) {
  HWY_DYNAMIC_DISPATCH(GatherAndTurnFor)(gathers, rows, columns, band);
}

uint64_t CountGathered(Gathers gathers, int rows) {
  return HWY_DYNAMIC_DISPATCH(CountGatheredFor)(gathers, rows);
}

ReachedCount ReachRows(Gathers gathers, int rows, const StripMask& mask,
                       std::optional<int> diagonal, Tiles strip) {
  return HWY_DYNAMIC_DISPATCH(ReachRowsFor)(gathers, rows, mask, diagonal, strip);
}

void SolveGathered(Gathers gathers, int rows, const StripMask& mask, uint64_t start, Tiles strip) {
  HWY_DYNAMIC_DISPATCH(SolveGatheredFor)(gathers, rows, mask, start, strip);
}

uint64_t CountReached(const Gather& gather, int rows, const StripMask& mask, Tiles strip,
                      Row* reached) {
  return HWY_DYNAMIC_DISPATCH(CountReachedFor)(gather, rows, mask, strip, reached);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
