#include "noughts/sweep/free_play/weights.h"

#include <algorithm>
#include <bit>

#include "noughts/engine/bitboard.h"

namespace noughts::internal {
namespace {

// Every product of a symmetry in one set and a symmetry in the other.
unsigned Products(unsigned left, unsigned right) {
  unsigned products = 0;
  for (const int g : Bitboard<1>{{left}}) {
    for (const int h : Bitboard<1>{{right}}) products |= 1U << Product(g, h);
  }
  return products;
}

}  // namespace

Weights::Weights(int symmetries) : symmetries_(symmetries) {
  std::vector<unsigned> subgroups;
  for (unsigned set = 1; set < 1U << symmetries; set += 2) {
    if (Products(set, set) != set) continue;
    subgroup_number_[set] = static_cast<uint8_t>(subgroups.size());
    subgroups.push_back(set);
  }
  for (const unsigned s : subgroups) {
    for (const unsigned t : subgroups) {
      for (int g = 0; g < symmetries; ++g) {
        const unsigned coset = Products(Products(s, 1U << g), t);
        if (std::countr_zero(coset) != g) continue;
        planes_[subgroup_number_[s]][subgroup_number_[t]][g] = static_cast<uint8_t>(
            symmetries * std::popcount(coset) / (std::popcount(s) * std::popcount(t)));
      }
    }
  }
}

void Weights::MeasureStrip(std::span<const Run> rows, std::span<const Run> columns,
                           int first_column, std::vector<Measure>& measures) const {
  using Columns = Bitboard<kMaxTileSide / 64>;
  measures.clear();
  int begin = 0;
  for (const Run& row_run : rows) {
    std::array<Row, 4> masks{};  // For classes of 1, 2, 4 and 8 positions.
    Columns before;
    for (const Run& column_run : columns) {
      const Columns through =
          Columns::Below(std::min(column_run.end - first_column, TileSide(symmetries_)));
      const Columns own = through.Without(std::exchange(before, through));
      if (own.empty()) continue;
      const ClassSizes& planes =
          planes_[subgroup_number_[row_run.stabiliser]][subgroup_number_[column_run.stabiliser]];
      for (int word = 0, w = 0; word < Row::kWords; ++w) {
        for (int g = 0; g < symmetries_; ++g, ++word) {
          if (planes[g] != 0) masks[std::countr_zero(planes[g])].words[word] |= own.words[w];
        }
      }
    }
    for (int size = 0; size < std::ssize(masks); ++size) {
      if (masks[size].words == Row{}.words) continue;
      measures.push_back({masks[size], begin, row_run.end, size});
    }
    begin = row_run.end;
  }
}

}  // namespace noughts::internal
