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

// The empty statement keeps GCC from spending a register on each offset from the result.
HWY_INLINE const RowPlace* PlacesFrom(const Gather& gather, size_t first) {
  const RowPlace* places = gather.places + first;
  asm("" : "+r"(places));
  return places;
}

HWY_INLINE const Row& RowAt(const Row* const* tiles, const RowPlace& place) {
  return *reinterpret_cast<const Row*>(reinterpret_cast<const uint64_t*>(tiles[place.tile]) +
                                       place.word);
}

// Gathers eight rows from `first` on, and gives each to finish(row, part, words).
template <typename Finish>
HWY_INLINE void GatherEight(Gathers gathers, size_t first, uint64_t start, const Finish& finish) {
#pragma GCC unroll 8
  for (int row = 0; row < 8; row += kTogether) {
    std::array<std::array<Words, kParts>, kTogether> sums;
    for (auto& sum : sums) sum.fill(hn::Set(kWordTag, start));
    const auto add = [&](const Gather& gather) HWY_ATTR {
      const RowPlace* const places = PlacesFrom(gather, first + row);
#pragma GCC unroll 8
      for (int i = 0; i < kTogether; ++i) {
        const Row& source = RowAt(gather.tiles, places[i]);
#pragma GCC unroll 8
        for (int part = 0; part < kParts; ++part)
          sums[i][part] = hn::Or(sums[i][part], LoadPart(source, part));
      }
    };
    if (HWY_LIKELY(!gathers.empty())) {
      add(gathers[0]);
      for (const Gather& gather : gathers.subspan(1)) add(gather);
    }
#pragma GCC unroll 8
    for (int i = 0; i < kTogether; ++i) {
#pragma GCC unroll 8
      for (int part = 0; part < kParts; ++part) finish(row + i, part, sums[i][part]);
    }
  }
}

HWY_INLINE void PrefetchEight(Gathers gathers, size_t first) {
  for (const Gather& gather : gathers) {
    const RowPlace* const places = PlacesFrom(gather, first);
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) hwy::Prefetch(&RowAt(gather.tiles, places[i]));
  }
}

// GatherEight for kGatherRows rows.
template <typename Finish>
HWY_INLINE void GatherChunk(Gathers gathers, int first, uint64_t start, const Finish& finish) {
  for (int done = 0; done < kGatherRows; done += 8) {
    GatherEight(gathers, first + done, start,
                [&](int row, int part, Words words) HWY_ATTR { finish(done + row, part, words); });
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
  return SumOfWords(CountBits(chunk.data(), kGatherRows, all));
}

// Transposes a tile whose rows come from load(first, eight), with zeros after the first `rows`. It
// goes by as many chunks as a vector has words, which then fit the first cache.
template <typename Load>
HWY_INLINE void TurnSquare(const Load& load, int rows, int columns, Row* out) {
  std::array<Row, size_t{kWordLanes} * kPlaneStride> planes;
  const int parts = std::min(kParts, (columns - 1) / (64 * kWordLanes) + 1);
  for (int part = 0; part < kParts; ++part) {
    for (int lane = 0; lane < kWordLanes; ++lane) {
      const int start = (part * kWordLanes + lane) * 64;
      Row* const turned = &planes[lane * kPlaneStride];
      if (start < rows) {
        TransposePlanes([&](int first, EightRows& eight) HWY_ATTR { load(start + first, eight); },
                        64, parts, turned);
      } else {
        std::fill_n(turned, 64, Row{});
      }
    }
    SpreadPlanes(planes.data(), parts, part, out);
  }
}

void TurnSquaresFor(Tiles band, int rows, Row* turned) {
  for (size_t i = 0; i < band.size(); ++i, turned += kSquare) {
    const Row* const tile = band[i];
    const Row* const next = TileAfter(band, i);
    const auto load = [&](int first, EightRows& eight) HWY_ATTR {
#pragma GCC unroll 8
      for (int j = 0; j < 8; ++j) PrefetchFar(next + first + j);
      LoadEight(tile + first, eight);
    };
    TurnSquare(load, rows, kSquare, turned);
  }
}

void GatherAndTurnFor(Gathers gathers, int rows, int columns, Tiles band) {
  // It asks for rows so far ahead. Asking for the tiles that it writes would only slow it.
  constexpr int kAhead = 96;
  for (int first = 8; first < std::min(rows, kAhead); first += 8) PrefetchEight(gathers, first);
  for (size_t i = 0; i < band.size(); ++i) {
    const int start = static_cast<int>(i) * kSquare;
    const auto load = [&](int first, EightRows& eight) HWY_ATTR {
      if (start + first + kAhead < rows) PrefetchEight(gathers, start + first + kAhead);
      GatherEight(gathers, start + first, 0,
                  [&](int row, int part, Words words) HWY_ATTR { eight[part][row] = words; });
    };
    TurnSquare(load, rows - start, columns, band[i]);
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
