#pragma once

#include <algorithm>
#include <vector>

#include "noughts/sweep/store.h"

namespace noughts::internal {

// How a block's bands, or its strips, are shared out: to the ranks in turn, in rounds of `batch`
// slices for each rank. Blocks with the same class of rows, or of columns, are shared out alike, so
// a slice is made on the rank that holds its source.
class SlicePartition {
 public:
  SlicePartition(const Block& block, Axis axis, int ranks, int batch)
      : count_(block.slices(axis)), ranks_(ranks), round_size_(ranks * batch) {
    // Small blocks would otherwise all fall to the first rank.
    const StoneCounts counts = axis == Axis::kBand ? block.a : block.b;
    shift_ = counts.x * (kMaxHalfCells + 1) + counts.o;
  }

  int count() const { return count_; }
  int rounds() const { return (count_ + round_size_ - 1) / round_size_; }

  // The first slice of a round, or count() after the last round.
  int Start(int round) const { return std::min(count_, round * round_size_); }

  int Owner(int slice) const { return (slice + shift_) % ranks_; }

  std::vector<int> Share(int round, int rank) const {
    std::vector<int> slices;
    for (int slice = Start(round); slice < Start(round + 1); ++slice) {
      if (Owner(slice) == rank) slices.push_back(slice);
    }
    return slices;
  }

 private:
  int count_;
  int ranks_;
  int round_size_;
  int shift_;
};

}  // namespace noughts::internal
