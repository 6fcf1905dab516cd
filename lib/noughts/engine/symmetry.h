#ifndef NOUGHTS_ENGINE_SYMMETRY_H_
#define NOUGHTS_ENGINE_SYMMETRY_H_

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/board_spec.h"

namespace noughts::internal {

// The symmetries of a board, by number:
//
//   0 identity    2 flip rows      4 transpose         6 quarter turn
//   1 half turn   3 flip columns   5 anti-transpose    7 quarter turn back
//
// A square has all eight and a rectangle the first four. On a single row or cell some of them move
// no cell; they still form a group, so counting by orbits needs no special case. The sweep relies
// on this order: the product of g and h, divided by 2, is g / 2 XOR h / 2.
inline constexpr int kMaxSymmetries = 8;

constexpr int SymmetryCount(BoardSpec spec) { return spec.rows == spec.cols ? 8 : 4; }

// Where symmetry g takes a cell.
constexpr int ImageOf(BoardSpec spec, int g, int index) {
  Cell cell = spec.CellAt(index);
  const bool half_turn = (g & 1) != 0;
  if (half_turn != ((g & 2) != 0)) cell.row = spec.rows - 1 - cell.row;
  if (half_turn) cell.col = spec.cols - 1 - cell.col;
  if ((g & 4) != 0) std::swap(cell.row, cell.col);
  return spec.IndexOf(cell);
}

// The symmetry that applies h and then g. A cell off every axis of a square tells all eight apart.
inline int Product(int g, int h) {
  static constexpr auto kProducts = [] {
    constexpr BoardSpec kSquare = {4, 4, 4};
    std::array<std::array<int, kMaxSymmetries>, kMaxSymmetries> products{};
    for (int second = 0; second < kMaxSymmetries; ++second) {
      for (int first = 0; first < kMaxSymmetries; ++first) {
        const int image = ImageOf(kSquare, second, ImageOf(kSquare, first, 1));
        while (ImageOf(kSquare, products[second][first], 1) != image) ++products[second][first];
      }
    }
    return products;
  }();
  return kProducts[g][h];
}

constexpr int Inverse(int g) { return g >= 6 ? g ^ 1 : g; }

// The sets of cells that symmetry g moves round among themselves, on a board of up to 32 cells.
inline std::vector<uint32_t> CyclesOf(BoardSpec spec, int g) {
  std::vector<uint32_t> cycles;
  uint32_t seen = 0;
  for (int first = 0; first < spec.cells(); ++first) {
    const uint32_t before = seen;
    for (int cell = first; (seen >> cell & 1) == 0; cell = ImageOf(spec, g, cell))
      seen |= 1U << cell;
    if (seen != before) cycles.push_back(seen & ~before);
  }
  return cycles;
}

// Applies a board's symmetries to whole bitboards, four cells at a time.
template <typename Bits>
class Symmetries {
 public:
  explicit Symmetries(BoardSpec spec)
      : count_(SymmetryCount(spec)), nibbles_((spec.cells() + 3) / 4), images_(count_ * nibbles_) {
    for (int g = 0; g < count_; ++g) {
      for (int cell = 0; cell < spec.cells(); ++cell) {
        const int image = ImageOf(spec, g, cell);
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

 private:
  int count_;
  int nibbles_;
  std::vector<std::array<Bits, 16>> images_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_ENGINE_SYMMETRY_H_
