#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/sweep/free_play/half.h"
#include "noughts/sweep/free_play/planes.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// In rows `begin` to `end` of a strip, each bit under `mask` is one symmetry class, of 2^doublings
// positions. Together a strip's measures cover each of its classes exactly once.
struct Measure {
  Row mask;
  int begin;
  int end;
  int doublings;
};

// Says what the bits of a strip stand for.
//
// If S fixes a and T fixes b, the planes of the double coset S·g·T all hold the class of a ∪ g·b.
// The lowest of them is counted, and the class has |G|·|S·g·T| / (|S|·|T|) positions.
class Weights {
 public:
  explicit Weights(int symmetries);

  // Replaces `measures` with those of the strip that starts at `first_column`.
  void MeasureStrip(std::span<const Run> rows, std::span<const Run> columns, int first_column,
                    std::vector<Measure>& measures) const;

 private:
  // A square's symmetries have ten subgroups.
  static constexpr int kMaxSubgroups = 10;
  // For each plane, the size of its class if it is the one counted, and otherwise 0.
  using ClassSizes = std::array<uint8_t, kMaxPlanes>;

  int symmetries_;
  std::array<uint8_t, 1 << kMaxPlanes> subgroup_number_{};
  std::array<std::array<ClassSizes, kMaxSubgroups>, kMaxSubgroups> planes_{};
};

}  // namespace noughts::internal
