#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <span>
#include "noughts/engine/bitboard.h"
#include "noughts/rules/symmetries.h"

namespace noughts::internal {

// Applies a board's symmetries to whole bitboards, four cells at a time.
template <typename Bits>
class Symmetries {
 public:
  explicit Symmetries(std::span<const Permutation> permutations)
      : count_(static_cast<int>(permutations.size())),
        nibbles_(static_cast<int>(permutations[0].size() + 3) / 4),
        images_(permutations.size() * nibbles_) {
    for (int g = 0; g < count_; ++g) {
      for (int cell = 0; cell < std::ssize(permutations[g]); ++cell) {
        const int image = permutations[g][cell];
        for (int value = 0; value < 16; ++value) {
          if ((value >> (cell % 4) & 1) != 0) images_[g * nibbles_ + cell / 4][value].Add(image);
        }
      }
    }
  }

  Bits Apply(int g, const Bits& bits) const {
    Bits image;
    for (int i = 0; i < nibbles_; ++i) {
      image = image | images_[g * nibbles_ + i][bits.template Field<4>(4 * i)];
    }
    return image;
  }

  // The board that stands for a symmetry class: the one whose X stones, and then whose O stones,
  // make the least number.
  Stones<Bits> Canonical(const Stones<Bits>& stones) const {
    Stones<Bits> least = stones;
    for (int g = 1; g < count_; ++g) {
      const Bits x = Apply(g, stones.x);
      if (x <= least.x) least = std::min(least, Stones<Bits>{x, Apply(g, stones.o)});
    }
    return least;
  }

  // How many different boards the symmetries make of this one.
  int ClassSize(const Stones<Bits>& stones) const {
    int fixing = 1;
    for (int g = 1; g < count_; ++g)
      fixing += Apply(g, stones.x) == stones.x && Apply(g, stones.o) == stones.o ? 1 : 0;
    return count_ / fixing;
  }

 private:
  int count_;
  int nibbles_;
  std::vector<std::array<Bits, 16>> images_;
};

}  // namespace noughts::internal
