#include "noughts/census/subset_sums.h"

#include "noughts/base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noughts/census/subset_sums_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace noughts::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Halving keeps most of the work in the L1 cache.
void SumHalves(Counters* counters, size_t size, size_t smallest) {
  if (size <= smallest) return;
  const hn::CappedTag<uint32_t, Counters::kCount> d;
  const size_t half = size / 2;
  if (half > smallest) {
    SumHalves(counters, half, smallest);
    SumHalves(counters + half, half, smallest);
  }
  for (size_t i = 0; i < half; ++i) {
    for (size_t lane = 0; lane < Counters::kCount; lane += hn::Lanes(d)) {
      uint32_t* with_bit = &counters[half + i].of[lane];
      hn::Store(hn::Add(hn::Load(d, with_bit), hn::Load(d, &counters[i].of[lane])), d, with_bit);
    }
  }
}

}  // namespace
}  // namespace noughts::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noughts::internal {

HWY_EXPORT(SumHalves);

void SumOverSubsets(std::span<Counters> counters, int first_bit) {
  HWY_DYNAMIC_DISPATCH(SumHalves)(counters.data(), counters.size(), size_t{1} << first_bit);
}

}  // namespace noughts::internal
#endif  // HWY_ONCE
