#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/engine/bitboard.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {

// The boards that have the right stones for their ply, with none floating under gravity. They
// include every position, so the reachable ones among uniform draws are uniform too.
class RandomBoards {
 public:
  RandomBoards(BoardSpec spec, bool gravity)
      : spec_(spec), gravity_(gravity), cells_(spec.cells()), counts_(spec.cells() + 1) {
    std::iota(cells_.begin(), cells_.end(), 0);
    // In free play each cell is a pile of at most one stone.
    const int piles = gravity ? spec.cols : spec.cells();
    ways_.assign(piles + 1, std::vector<double>(spec.cells() + 1));
    ways_[0][0] = 1;
    for (int pile = 1; pile <= piles; ++pile) {
      for (int stones = 0; stones <= spec.cells(); ++stones) {
        for (int height = 0; height <= std::min(stones, spec.cells() / piles); ++height)
          ways_[pile][stones] += ways_[pile - 1][stones - height];
      }
    }
    double colourings = 1;
    for (int ply = 0; ply <= spec.cells(); ++ply) {
      counts_[ply] = ways_[piles][ply] * colourings;
      const int own_stones = ply / 2 + 1;
      colourings *= static_cast<double>(ply + 1) / own_stones;
    }
  }

  // How many each ply has.
  std::span<const double> counts() const { return counts_; }

  // The ply of a board that is drawn from all those of some plies.
  int DrawPly(int first, int last, Random& random) const {
    return first + Choose(counts().subspan(first, last - first + 1), random);
  }

  template <typename Bits>
  Stones<Bits> Draw(int ply, Random& random) {
    if (gravity_) Stack(ply, random);
    const int choices = gravity_ ? ply : spec_.cells();
    Stones<Bits> stones;
    for (int i = 0; i < ply; ++i) {
      std::swap(cells_[i], cells_[i + random.Below(choices - i)]);
      stones = stones.With(MoverAt(i), cells_[i]);
    }
    return stones;
  }

 private:
  // An index, with a chance in proportion to its weight.
  static int Choose(std::span<const double> weights, Random& random) {
    const double share = static_cast<double>(random.Next() >> 11) * 0x1p-53;
    double left = share * std::accumulate(weights.begin(), weights.end(), 0.0);
    int chosen = 0;
    for (int i = 0; i < std::ssize(weights) && left >= 0; ++i) {
      if (weights[i] > 0) chosen = i;
      left -= weights[i];
    }
    return chosen;
  }

  // Starts cells_ with the cells of columns of random heights.
  void Stack(int stones, Random& random) {
    int placed = 0;
    for (int col = spec_.cols - 1; col >= 0; --col) {
      const int least_left = std::max(0, stones - spec_.rows);
      const int left =
          least_left +
          Choose(std::span(ways_[col]).subspan(least_left, stones - least_left + 1), random);
      for (int row = spec_.rows - 1; stones > left; --stones, --row)
        cells_[placed++] = spec_.IndexOf({row, col});
    }
  }

  BoardSpec spec_;
  bool gravity_;
  std::vector<int> cells_;
  std::vector<std::vector<double>> ways_;  // To put so many stones in so many piles.
  std::vector<double> counts_;
};

}  // namespace noughts::internal
