#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "absl/numeric/int128.h"

namespace noughts {

// Seeded random numbers (SplitMix64). A seed must give the same output with every compiler and
// library version, which neither Abseil's distributions nor the standard ones promise.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // Exactly uniform in [0, bound), by Lemire's multiply and reject.
  template <typename Integer>
  Integer Below(Integer bound) {
    const auto range = static_cast<uint64_t>(bound);
    while (true) {
      const absl::uint128 product = absl::uint128(Next()) * range;
      const uint64_t low = absl::Uint128Low64(product);
      if (low >= range || low >= (0 - range) % range) {
        return static_cast<Integer>(absl::Uint128High64(product));
      }
    }
  }

  template <typename T>
  void Shuffle(std::span<T> items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[Below(i)]);
  }

 private:
  uint64_t state_;
};

}  // namespace noughts
