#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "noughts/base/simd_targets.h"
#include "noughts/checkers/cell_array.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/checkers/cell_array_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A bit for each of 64 cells that holds `mark`.
template <typename T>
HWY_INLINE uint64_t CellsThatHold(const T* cells, uint64_t mark) {
  constexpr hn::CappedTag<T, 64> kTag;
  const auto wanted = hn::Set(kTag, static_cast<T>(mark));
  uint64_t word = 0;
#pragma GCC unroll 16
  for (size_t i = 0; i < 64; i += hn::MaxLanes(kTag)) {
    uint64_t bits = 0;
    hn::StoreMaskBits(kTag, hn::Eq(hn::LoadU(kTag, cells + i), wanted),
                      reinterpret_cast<uint8_t*>(&bits));
    word |= bits << i;
  }
  return word;
}

template <typename T>
size_t PackCellsOf(const CellArray& array, size_t first, size_t count, uint64_t* x, uint64_t* o) {
  std::array<T, 64> last;
  for (size_t done = 0; done < count; done += 64, ++x, ++o) {
    const T* cells = static_cast<const T*>(array.cells) + first + done;
    if (count - done < 64) {
      last.fill(static_cast<T>(array.empty));
      std::memcpy(last.data(), cells, (count - done) * sizeof(T));
      cells = last.data();
    }
    *x = CellsThatHold(cells, array.x);
    *o = CellsThatHold(cells, array.o);
    const int good = std::countr_one(*x | *o | CellsThatHold(cells, array.empty));
    if (good < 64) return done + good;
  }
  return count;
}

size_t PackCellsFor(const CellArray& array, size_t first, size_t count, uint64_t* x, uint64_t* o) {
  switch (array.cell_bytes) {
    case 1:
      return PackCellsOf<uint8_t>(array, first, count, x, o);
    case 2:
      return PackCellsOf<uint16_t>(array, first, count, x, o);
    case 4:
      return PackCellsOf<uint32_t>(array, first, count, x, o);
    default:
      return PackCellsOf<uint64_t>(array, first, count, x, o);
  }
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(PackCellsFor);

size_t PackCells(const CellArray& array, size_t first, size_t count, uint64_t* x, uint64_t* o) {
  return HWY_DYNAMIC_DISPATCH(PackCellsFor)(array, first, count, x, o);
}

}  // namespace noughts::internal
#endif
