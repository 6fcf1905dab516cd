#include "noughts/sweep/kernel.h"

#include <algorithm>
#include <array>

#include "noughts/base/simd_targets.h"
#include "noughts/sweep/free_play/planes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/sweep/kernel_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "noughts/sweep/bit_matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

constexpr int kGroup = MoveSources::kGroup;

// As much of a group's rows as the registers hold: these parts of the first row, then of the next.
constexpr int kPartsAtOnce = std::min(kParts, 2);
using GroupParts = std::array<Words, kGroup * kPartsAtOnce>;

// By h and by word, the word that a move comes from. If the earlier pattern is h times a canonical
// one, plane g comes from plane h⁻¹·g of that row after a move in half A, and from g·h after one in
// B.
using SourceWords = std::array<std::array<uint64_t, Row::kWords>, kMaxPlanes>;

constexpr SourceWords ListSourceWords(int symmetries, bool in_half_a) {
  SourceWords words{};
  for (int h = 0; h < symmetries; ++h) {
    for (int word = 0; word < Row::kWords; ++word) {
      const int g = word % symmetries;
      words[h][word] = word - g + (in_half_a ? Product(Inverse(h), g) : Product(g, h));
    }
  }
  return words;
}

constexpr std::array<std::array<SourceWords, 2>, 2> kSourceWords = {
    {{ListSourceWords(4, false), ListSourceWords(4, true)},
     {ListSourceWords(8, false), ListSourceWords(8, true)}}};

// Reads the rows that moves come from.
class Gatherer {
 public:
  HWY_INLINE Gatherer(int symmetries, bool in_half_a)
      : words_(kSourceWords[symmetries == 8][in_half_a]) {
    for (int h = 0; h < symmetries; ++h) {
      for (int part = 0; part < kParts; ++part) {
        const Words words = hn::LoadU(kWordTag, &words_[h][part * kWordLanes]);
        lanes_[h][part] =
            hn::IndicesFromVec(kWordTag, hn::And(words, hn::Set(kWordTag, kWordLanes - 1)));
      }
    }
  }

  // ORs some parts of each of a group's sources into `rows`.
  HWY_INLINE void Gather(const Row* from, const uint32_t* sources, int degree, int plain,
                         int first_part, GroupParts& rows) const {
    const auto* words = reinterpret_cast<const uint64_t*>(from);
    for (int move = 0; move < plain; ++move, sources += kGroup) {
#pragma GCC unroll 8
      for (int i = 0; i < kGroup * kPartsAtOnce; ++i) {
        const uint64_t* row = words + sources[i / kPartsAtOnce];
        rows[i] =
            hn::Or(rows[i], hn::Load(kWordTag, row + (first_part + i % kPartsAtOnce) * kWordLanes));
      }
    }
    for (int move = plain; move < degree; ++move, sources += kGroup) {
#pragma GCC unroll 8
      for (int i = 0; i < kGroup * kPartsAtOnce; ++i) {
        const int part = first_part + i % kPartsAtOnce;
        const size_t source = sources[i / kPartsAtOnce];
        const size_t h = source % 8;
        // The numbering of the symmetries makes the vector to read this one's number XOR h's.
        const size_t at = kWordLanes == 1 ? source - h + words_[h][part]
                                          : (source & -size_t{kWordLanes}) ^ (part * kWordLanes);
        rows[i] =
            hn::Or(rows[i], hn::TableLookupLanes(hn::Load(kWordTag, words + at), lanes_[h][part]));
      }
    }
  }

 private:
  using Lanes = decltype(hn::SetTableIndices(kWordTag, static_cast<const int64_t*>(nullptr)));

  const SourceWords& words_;
  std::array<std::array<Lanes, kParts>, kMaxPlanes> lanes_;
};

// Asks for the rows of a later task, a few with each step of this one, so that the memory is at
// work while the processor is.
class ReadAhead {
 public:
  HWY_INLINE ReadAhead(Tiles tiles, int side, size_t steps)
      : tiles_(tiles),
        side_(side),
        per_step_(static_cast<int>(
            std::min<size_t>(kMostPerStep, (tiles.size() * side / kGroup + steps - 1) / steps))) {}

  HWY_INLINE void Step() {
    for (int i = 0; i < per_step_; ++i) {
      if (row_ == end_) {
        if (tiles_.empty()) return;
        end_ = (row_ = tiles_.front()) + side_;
        tiles_ = tiles_.subspan(1);
      }
#pragma GCC unroll 4
      for (int j = 0; j < kGroup; ++j) PrefetchFar(row_++);
    }
  }

 private:
  static constexpr size_t kMostPerStep = 2;

  Tiles tiles_;
  int side_;
  int per_step_;
  const Row* row_ = nullptr;
  const Row* end_ = nullptr;
};

void TurnBandFor(int symmetries, Tiles band, Row* turned) {
  const int side = TileSide(symmetries);
  for (size_t t = 0; t < band.size(); ++t, turned += side) {
    const Row* const tile = band[t];
    const Row* const next = TileAfter(band, t);
    const auto load = [&](int first, EightRows& eight) HWY_ATTR {
      PrefetchRows(next + first, 8);
      LoadEight(tile + first, eight);
    };
    TransposePlanes(load, side, kParts, turned);
  }
}

void MoveInColumnsFor(int symmetries, const MoveSources& move_sources, const Row* turned,
                      Tiles band, Tiles later) {
  const Gatherer gatherer(symmetries, false);
  const int side = TileSide(symmetries);
  const int degree = move_sources.degree;
  const uint32_t* sources = move_sources.sources.data();
  const uint32_t* const end = sources + move_sources.sources.size();
  const uint8_t* plain = move_sources.plain.data();
  ReadAhead ahead(later, side, band.size() * side / kGroup);
  for (size_t t = 0; t < band.size(); ++t) {
    const Row* const next = TileAfter(band, t);
    const auto gather = [&](int first, EightRows& eight) HWY_ATTR {
      PrefetchRows(next + first, 8);
#pragma GCC unroll 2
      for (int column = 0; column < 8; column += kGroup) {
        ahead.Step();
        // The columns that pad the last tile have no moves.
        const int moves = sources != end ? degree : 0;
        const int plain_moves = sources != end ? *plain++ : 0;
#pragma GCC unroll 4
        for (int part = 0; part < kParts; part += kPartsAtOnce) {
          GroupParts reached;
#pragma GCC unroll 8
          for (int i = 0; i < kGroup * kPartsAtOnce; ++i) reached[i] = hn::Zero(kWordTag);
          gatherer.Gather(turned, sources, moves, plain_moves, part, reached);
#pragma GCC unroll 8
          for (int i = 0; i < kGroup * kPartsAtOnce; ++i)
            eight[part + i % kPartsAtOnce][column + i / kPartsAtOnce] = reached[i];
        }
        sources += kGroup * moves;
      }
    };
    TransposePlanes(gather, side, kParts, band[t]);
  }
}

void CopyStripFor(int symmetries, Tiles strip, Row* rows) {
  const int side = TileSide(symmetries);
  for (size_t t = 0; t < strip.size(); ++t, rows += side) {
    const Row* tile = strip[t];
    const Row* next = TileAfter(strip, t);
    for (int r = 0; r < side; ++r) {
      hwy::Prefetch(next + r);
      for (int part = 0; part < kParts; ++part) StorePart(LoadPart(tile[r], part), rows[r], part);
    }
  }
}

void FindLinesFor(std::span<const uint16_t> parts, const Row* completions, Row* lines) {
  for (auto next = parts.begin(); next != parts.end(); ++lines) {
    std::array<Words, kParts> any;
    any.fill(hn::Zero(kWordTag));
    for (int held = *next++; held > 0; --held, ++next) {
#pragma GCC unroll 8
      for (int part = 0; part < kParts; ++part)
        any[part] = hn::Or(any[part], LoadPart(completions[*next], part));
    }
#pragma GCC unroll 8
    for (int part = 0; part < kParts; ++part) StorePart(any[part], *lines, part);
  }
}

// Counts the tiles of a strip in vectors, whose words are added up only at the end.
class StripCounter {
 public:
  HWY_INLINE explicit StripCounter(std::span<const Measure> measures)
      : positions_(hn::Zero(kWordTag)), classes_(hn::Zero(kWordTag)), measures_(measures) {}

  HWY_NOINLINE void AddTile(const Row* tile, int first_row, int end_row) {
    for (const Measure& measure : measures_) {
      if (measure.begin >= end_row) break;
      const int begin = std::max(first_row, measure.begin);
      const int rows = std::min(end_row, measure.end) - begin;
      if (rows <= 0) continue;
      const Words classes = CountBits(tile + (begin - first_row), rows, measure.mask);
      classes_ = hn::Add(classes_, classes);
      positions_ = hn::Add(positions_, hn::ShiftLeftSame(classes, measure.doublings));
    }
  }

  HWY_INLINE PositionCount Total() const { return {SumOfWords(positions_), SumOfWords(classes_)}; }

 private:
  Words positions_;
  Words classes_;
  std::span<const Measure> measures_;
};

// Adds the moves in half A to each row of a strip. finish(row, part, reached, tile_row, counted)
// then stores the result, and a second row beside it. After each tile comes count(tile, counted,
// first row, end row).
template <typename Finish, typename Count>
HWY_INLINE void PassOverRows(const RowMoves& moves, Tiles strip, const Finish& finish,
                             const Count& count) {
  const Gatherer gatherer(moves.symmetries, true);
  const int side = TileSide(moves.symmetries);
  const int degree = moves.move_sources.degree;
  const int all_rows = static_cast<int>(moves.index.slot_of_row.size());
  const uint32_t* sources = moves.move_sources.sources.data();
  const uint8_t* plain = moves.move_sources.plain.data();
  const Row* const source = moves.source;
  ReadAhead ahead(moves.later, side, strip.size() * side / kGroup);
  std::array<Row, kMaxTileSide> counted;
  for (size_t t = 0; t < strip.size(); ++t) {
    Row* tile = strip[t];
    const Row* next = TileAfter(strip, t);
    const int first_row = static_cast<int>(t) * side;
    const int rows = std::min(side, all_rows - first_row);
    for (int r = 0; r < rows; r += kGroup, sources += kGroup * degree) {
      PrefetchRows(next + r, kGroup);
      ahead.Step();
      const int plain_moves = degree > 0 ? *plain++ : 0;
      for (int part = 0; part < kParts; part += kPartsAtOnce) {
        GroupParts reached;
#pragma GCC unroll 8
        for (int i = 0; i < kGroup * kPartsAtOnce; ++i)
          reached[i] = LoadPart(tile[r + i / kPartsAtOnce], part + i % kPartsAtOnce);
        gatherer.Gather(source, sources, degree, plain_moves, part, reached);
#pragma GCC unroll 8
        for (int i = 0; i < kGroup * kPartsAtOnce; ++i) {
          const int row = r + i / kPartsAtOnce;
          finish(first_row + row, part + i % kPartsAtOnce, reached[i], tile[row], counted[row]);
        }
      }
    }
    count(tile, counted.data(), first_row, first_row + rows);
  }
}

LayerCount MoveInRowsFor(const RowMoves& moves, Tiles strip) {
  const auto finish = [slots = moves.index.slot_of_row.data(), lines = moves.lines](
                          int row, int part, Words reached, Row& open, Row& ended) HWY_ATTR {
    const Words line = LoadPart(lines[slots[row]], part);
    StorePart(hn::And(line, reached), ended, part);
    StorePart(hn::AndNot(line, reached), open, part);
  };
  StripCounter lineless(moves.measures);
  StripCounter with_line(moves.measures);
  PassOverRows(moves, strip, finish, [&](const Row* open, const Row* ended, int first, int end) {
    lineless.AddTile(open, first, end);
    with_line.AddTile(ended, first, end);
  });
  return {lineless.Total(), with_line.Total()};
}

uint64_t SolveRowsFor(const RowMoves& moves, bool misere, Tiles strip) {
  const auto finish = [slots = moves.index.slot_of_row.data(), lines = moves.lines,
                       line_wins = misere ? 0 : ~uint64_t{0}](int row, int part, Words reached,
                                                              Row& good, Row&) HWY_ATTR {
    const Words line = LoadPart(lines[slots[row]], part);
    StorePart(
        hn::Or(hn::And(line, hn::Set(kWordTag, line_wins)), hn::AndNot(line, hn::Not(reached))),
        good, part);
  };
  StripCounter counter(moves.measures);
  PassOverRows(moves, strip, finish, [&](const Row* good, const Row*, int first, int end) {
    counter.AddTile(good, first, end);
  });
  return counter.Total().positions;
}

uint64_t CountClearWithoutLinesFor(const RowMoves& moves, const WinMasks::RowIndex& mover_index,
                                   const Row* mover_lines, Tiles strip) {
  const int side = TileSide(moves.symmetries);
  const int all_rows = static_cast<int>(moves.index.slot_of_row.size());
  std::array<Row, kMaxTileSide> counted;
  StripCounter counter(moves.measures);
  for (int first = 0; first < all_rows; first += side) {
    const int end = std::min(first + side, all_rows);
    for (int row = first; row < end; ++row) {
      for (int part = 0; part < kParts; ++part) {
        const Words lines = hn::Or(LoadPart(moves.lines[moves.index.slot_of_row[row]], part),
                                   LoadPart(mover_lines[mover_index.slot_of_row[row]], part));
        StorePart(hn::Not(hn::Or(lines, LoadPart(strip[first / side][row - first], part))),
                  counted[row - first], part);
      }
    }
    counter.AddTile(counted.data(), first, end);
  }
  return counter.Total().positions;
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(TurnBandFor);
HWY_EXPORT(MoveInColumnsFor);
HWY_EXPORT(CopyStripFor);
HWY_EXPORT(FindLinesFor);
HWY_EXPORT(MoveInRowsFor);
HWY_EXPORT(SolveRowsFor);
HWY_EXPORT(CountClearWithoutLinesFor);

void TurnBand(int symmetries, Tiles band, Row* turned) {
  HWY_DYNAMIC_DISPATCH(TurnBandFor)(symmetries, band, turned);
}

void MoveInColumns(int symmetries, const MoveSources& move_sources, const Row* turned, Tiles band,
                   Tiles later) {
  HWY_DYNAMIC_DISPATCH(MoveInColumnsFor)(symmetries, move_sources, turned, band, later);
}

void CopyStrip(int symmetries, Tiles strip, Row* rows) {
  HWY_DYNAMIC_DISPATCH(CopyStripFor)(symmetries, strip, rows);
}

void FindLines(std::span<const uint16_t> parts, const Row* completions, Row* lines) {
  HWY_DYNAMIC_DISPATCH(FindLinesFor)(parts, completions, lines);
}

uint64_t SolveRows(const RowMoves& moves, bool misere, Tiles strip) {
  return HWY_DYNAMIC_DISPATCH(SolveRowsFor)(moves, misere, strip);
}

uint64_t CountClearWithoutLines(const RowMoves& moves, const WinMasks::RowIndex& mover_index,
                                const Row* mover_lines, Tiles strip) {
  return HWY_DYNAMIC_DISPATCH(CountClearWithoutLinesFor)(moves, mover_index, mover_lines, strip);
}

LayerCount MoveInRows(const RowMoves& moves, Tiles strip) {
  return HWY_DYNAMIC_DISPATCH(MoveInRowsFor)(moves, strip);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
