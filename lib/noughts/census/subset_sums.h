#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace noughts::internal {

// Sixteen independent counters.
struct alignas(64) Counters {
  static constexpr int kBits = 4;
  static constexpr int kCount = 1 << kBits;

  std::array<uint32_t, kCount> of;
};

// The subset-sum transform over the bits of the index from `first_bit` up: each element becomes the
// sum of those whose index has a subset of its bits there, and the same bits below. The size is a
// power of two.
void SumOverSubsets(std::span<Counters> counters, int first_bit);

}  // namespace noughts::internal
