// Rows of bits in vectors of any width: transposing them and counting them.
// Highway includes this file once for each target.

#if defined(NOUGHTS_SWEEP_BIT_MATRIX_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef NOUGHTS_SWEEP_BIT_MATRIX_INL_H_
#undef NOUGHTS_SWEEP_BIT_MATRIX_INL_H_
#else
#define NOUGHTS_SWEEP_BIT_MATRIX_INL_H_
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "noughts/base/simd_targets.h"
#include "noughts/sweep/tile.h"
// After simd_targets.h.
#include "hwy/cache_control.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A Row is kParts vectors.
using WordTag = hn::CappedTag<uint64_t, Row::kWords>;
using Words = hn::Vec<WordTag>;
inline constexpr WordTag kWordTag;
inline constexpr int kWordLanes = hn::MaxLanes(kWordTag);
inline constexpr int kParts = Row::kWords / kWordLanes;

HWY_INLINE Words LoadPart(const Row& row, int part) {
  return hn::Load(kWordTag, &row.words[part * kWordLanes]);
}

HWY_INLINE void StorePart(Words words, Row& row, int part) {
  hn::Store(words, kWordTag, &row.words[part * kWordLanes]);
}

// For a row that is not read again soon: it does not pass through the cache.
HWY_INLINE void StreamPart(Words words, Row& row, int part) {
  hn::Stream(words, kWordTag, &row.words[part * kWordLanes]);
}

HWY_INLINE void PrefetchRows(const Row* rows, int count) {
#pragma GCC unroll 8
  for (int i = 0; i < count; ++i) hwy::Prefetch(rows + i);
}

// Asks for a row in the L2 cache. hwy::Prefetch is for those that are used soon enough to stay in
// L1. GCC drops a call to a function that only prefetches, which the empty statement prevents.
HWY_INLINE void PrefetchFar(const Row* row) {
  __builtin_prefetch(row, 0, 2);
  asm volatile("");
}

// IfVecThenElse selects bit by bit only with AVX-512, where it is one instruction.
inline constexpr bool kHasBitSelect = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

// One butterfly of a transposition: the high `Shift` bits of each field of `low` change places with
// the low ones of `high`.
template <int Shift>
HWY_INLINE void Butterfly(Words& low, Words& high) {
  const Words mask = hn::Set(kWordTag, ~uint64_t{0} / ((uint64_t{1} << Shift) + 1));
  const Words down = hn::ShiftRight<Shift>(low);
  if constexpr (kHasBitSelect) {
    low = hn::IfVecThenElse(mask, low, hn::ShiftLeft<Shift>(high));
    high = hn::IfVecThenElse(mask, down, high);
  } else {
    const Words change = hn::And(hn::Xor(down, high), mask);
    low = hn::Xor(low, hn::ShiftLeft<Shift>(change));
    high = hn::Xor(high, change);
  }
}

// Three rounds of butterflies on eight vectors, which stay in registers.
template <int Shift>
HWY_INLINE void Butterflies(std::array<Words, 8>& v) {
  Butterfly<Shift>(v[0], v[1]);
  Butterfly<Shift>(v[2], v[3]);
  Butterfly<Shift>(v[4], v[5]);
  Butterfly<Shift>(v[6], v[7]);
  Butterfly<2 * Shift>(v[0], v[2]);
  Butterfly<2 * Shift>(v[1], v[3]);
  Butterfly<2 * Shift>(v[4], v[6]);
  Butterfly<2 * Shift>(v[5], v[7]);
  Butterfly<4 * Shift>(v[0], v[4]);
  Butterfly<4 * Shift>(v[1], v[5]);
  Butterfly<4 * Shift>(v[2], v[6]);
  Butterfly<4 * Shift>(v[3], v[7]);
}

// The same as Butterflies<8>, which transposes 8 x 8 bytes in each word. Without bit selection it
// takes fewer than half the instructions.
HWY_INLINE void TransposeBytes(std::array<Words, 8>& v) {
#if HWY_TARGET == HWY_SCALAR
  Butterflies<8>(v);
#else
  const auto interleave = [&](auto tag, size_t apart) HWY_ATTR {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) {
      if ((i & apart) != 0) continue;
      const auto low = hn::BitCast(tag, v[i]);
      const auto high = hn::BitCast(tag, v[i + apart]);
      v[i] = hn::BitCast(kWordTag, hn::InterleaveLower(tag, low, high));
      v[i + apart] = hn::BitCast(kWordTag, hn::InterleaveUpper(tag, low, high));
    }
  };
  interleave(hn::Repartition<uint8_t, WordTag>(), 1);
  interleave(hn::Repartition<uint16_t, WordTag>(), 2);
  interleave(hn::Repartition<uint32_t, WordTag>(), 4);
  interleave(kWordTag, 1);
  // Those leave the top two bits of a vector's number in each other's place.
  std::swap(v[2], v[4]);
  std::swap(v[3], v[5]);
#endif
}

// A rectangle's tile is 2 x 2 squares of 64 x 64 bits in each plane. This writes it with the two
// squares off the diagonal in each other's place.
HWY_INLINE void StoreAcrossDiagonal(Words words, Row* tile, int row, [[maybe_unused]] int part) {
#if HWY_MAX_BYTES >= 64
  const hn::Half<WordTag> half;
  const int word = row / 64 * Row::kWords / 2;
  hn::Store(hn::LowerHalf(half, words), half, &tile[row % 64].words[word]);
  hn::Store(hn::UpperHalf(half, words), half, &tile[64 + row % 64].words[word]);
#else
  constexpr int kHalf = kParts / 2;
  StorePart(words, tile[part / kHalf * 64 + row % 64], row / 64 * kHalf + part % kHalf);
#endif
}

// Eight rows, by part and then by row.
using EightRows = std::array<std::array<Words, 8>, kParts>;

HWY_INLINE void LoadEight(const Row* rows, EightRows& eight) {
#pragma GCC unroll 64
  for (int i = 0; i < 8 * kParts; ++i) eight[i / 8][i % 8] = LoadPart(rows[i % 8], i / 8);
}

// Transposes each plane in the first `parts` of 64 rows, or of a rectangle's 128. They come from
// load(first, eight), and get their first rounds while they are still in registers.
template <typename Load>
HWY_INLINE void TransposePlanes(const Load& load, int side, int parts, Row* HWY_RESTRICT out) {
  for (int first = 0; first < side; first += 8) {
    EightRows eight;
    load(first, eight);
#pragma GCC unroll 8
    for (int part = 0; part < kParts; ++part) {
      if (part > 0 && part >= parts) break;
      Butterflies<1>(eight[part]);
      if (side == 64) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) StorePart(eight[part][i], out[first + i], part);
      } else {
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) StoreAcrossDiagonal(eight[part][i], out, first + i, part);
      }
    }
  }
  std::array<Words, 8> v;
  for (Row* square = out; square != out + side; square += 64) {
    for (int first = 0; first < 8; ++first) {
      for (int part = 0; part < std::min(parts, kParts); ++part) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) v[i] = LoadPart(square[first + 8 * i], part);
        TransposeBytes(v);
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) StorePart(v[i], square[first + 8 * i], part);
      }
    }
  }
}

// Transposes a square of words.
HWY_INLINE void TransposeWords([[maybe_unused]] std::array<Words, kWordLanes>& v) {
#if HWY_TARGET == HWY_AVX2
  const std::array<Words, 4> pairs = {
      hn::InterleaveLower(kWordTag, v[0], v[1]), hn::InterleaveUpper(kWordTag, v[0], v[1]),
      hn::InterleaveLower(kWordTag, v[2], v[3]), hn::InterleaveUpper(kWordTag, v[2], v[3])};
  v = {hn::ConcatLowerLower(kWordTag, pairs[2], pairs[0]),
       hn::ConcatLowerLower(kWordTag, pairs[3], pairs[1]),
       hn::ConcatUpperUpper(kWordTag, pairs[2], pairs[0]),
       hn::ConcatUpperUpper(kWordTag, pairs[3], pairs[1])};
#elif HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
  for (int round = 1; round < kWordLanes; round *= 2) {
    const std::array<Words, kWordLanes> before = v;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWordLanes / 2; ++i) {
      v[i] = hn::ConcatEven(kWordTag, before[2 * i + 1], before[2 * i]);
      v[kWordLanes / 2 + i] = hn::ConcatOdd(kWordTag, before[2 * i + 1], before[2 * i]);
    }
  }
#endif
}

// Rows that lie 4 KB apart would compete for one set of the first cache.
inline constexpr int kPlaneStride = 64 + 8;

// Finishes one part of the rows of a transposed tile of one plane. `planes` has the result of
// TransposePlanes for each of that part's words.
HWY_INLINE void SpreadPlanes(const Row* HWY_RESTRICT planes, int parts, int to_part,
                             Row* HWY_RESTRICT tile) {
  std::array<Words, kWordLanes> v;
  for (int part = 0; part < parts; ++part) {
    for (int row = 0; row < 64; ++row) {
#pragma GCC unroll 8
      for (int i = 0; i < kWordLanes; ++i) v[i] = LoadPart(planes[kPlaneStride * i + row], part);
      TransposeWords(v);
#pragma GCC unroll 8
      for (int i = 0; i < kWordLanes; ++i)
        StorePart(v[i], tile[64 * (part * kWordLanes + i) + row], to_part);
    }
  }
}

// A full adder on every bit: `sum` gains a and b, and the carries are returned.
HWY_INLINE Words AddBits(Words& sum, Words a, Words b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  constexpr int kMajority = 0xE8;
  const Words carry{_mm512_ternarylogic_epi64(a.raw, b.raw, sum.raw, kMajority)};
  sum = hn::Xor3(sum, a, b);
#else
  const Words differ = hn::Xor(a, b);
  const Words carry = hn::Or(hn::And(a, b), hn::And(differ, sum));
  sum = hn::Xor(sum, differ);
#endif
  return carry;
}

// The bits in each word. Highway's own count of words takes twice as many instructions on x86.
HWY_INLINE Words BitsInWords(Words words) {
#if HWY_TARGET == HWY_SCALAR
  return hn::PopulationCount(words);
#else
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::Repartition<uint8_t, WordTag>(), words)));
#endif
}

HWY_INLINE uint64_t SumOfWords(Words words) { return hn::GetLane(hn::SumOfLanes(kWordTag, words)); }

// The bits under `mask` in some rows, as words that add up to it. Adders (the Harley-Seal method)
// leave one population count for sixteen rows, as many processors have no instruction for it.
HWY_INLINE Words CountBits(const Row* rows, int count, const Row& mask) {
  Words total = hn::Zero(kWordTag);
  for (int part = 0; part < kParts; ++part) {
    const Words wanted = LoadPart(mask, part);
    int i = 0;
    if (count >= 16) {
      std::array<Words, 4> digits = {hn::Zero(kWordTag), hn::Zero(kWordTag), hn::Zero(kWordTag),
                                     hn::Zero(kWordTag)};
      Words sum = hn::Zero(kWordTag);
      for (; i + 16 <= count; i += 16) {
        std::array<Words, 4> fours;
#pragma GCC unroll 4
        for (int j = 0; j < 4; ++j) {
          const Row* four = rows + i + 4 * j;
          const Words first = AddBits(digits[0], LoadPart(four[0], part), LoadPart(four[1], part));
          const Words second = AddBits(digits[0], LoadPart(four[2], part), LoadPart(four[3], part));
          fours[j] = AddBits(digits[1], first, second);
        }
        const Words first = AddBits(digits[2], fours[0], fours[1]);
        const Words second = AddBits(digits[2], fours[2], fours[3]);
        sum = hn::Add(sum, BitsInWords(hn::And(AddBits(digits[3], first, second), wanted)));
      }
#pragma GCC unroll 4
      for (int j = 3; j >= 0; --j) {
        sum = hn::Add(hn::Add(sum, sum), BitsInWords(hn::And(digits[j], wanted)));
      }
      total = hn::Add(total, sum);
    }
    for (; i < count; ++i) {
      total = hn::Add(total, BitsInWords(hn::And(LoadPart(rows[i], part), wanted)));
    }
  }
  return total;
}

}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // NOUGHTS_SWEEP_BIT_MATRIX_INL_H_
