#include "noughts/sweep/free_play/planes.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

namespace noughts::internal {
namespace {

// Whole orbits of cells. Taking the largest first leaves the small ones to even out the halves.
// Orbits have 1, 2, 4 or 8 cells, so the other half of 30 cells or fewer has at most 16.
Planes WithHalves(std::vector<Permutation> images) {
  const int cells = static_cast<int>(images[0].size());
  std::vector<uint32_t> orbits(cells);
  for (int cell = 0; cell < cells; ++cell) {
    for (const Permutation& image : images) orbits[cell] |= 1U << image[cell];
  }
  std::ranges::stable_sort(orbits, std::greater(), std::popcount<uint32_t>);
  uint32_t half = 0;
  for (const uint32_t orbit : orbits) {
    if (std::popcount(half | orbit) <= cells / 2) half |= orbit;
  }
  return {std::move(images), half};
}

std::vector<Permutation> ImagesOfRectangle(BoardSpec spec) {
  std::vector<Permutation> images(spec.rows == spec.cols ? 8 : 4);
  for (size_t g = 0; g < images.size(); ++g) {
    for (int index = 0; index < spec.cells(); ++index) {
      Cell cell = spec.CellAt(index);
      const bool half_turn = (g & 1) != 0;
      if (half_turn != ((g & 2) != 0)) cell.row = spec.rows - 1 - cell.row;
      if (half_turn) cell.col = spec.cols - 1 - cell.col;
      if ((g & 4) != 0) std::swap(cell.row, cell.col);
      images[g].push_back(spec.IndexOf(cell));
    }
  }
  return images;
}

// The planes that two symmetries make, each of which undoes itself. None if they make another
// group than a rectangle's or a square's.
std::vector<Permutation> ImagesOfPair(const Permutation& identity, const Permutation& flip,
                                      const Permutation& other) {
  const Permutation both = Compose(other, flip);
  const Permutation twice = Compose(both, both);
  if (twice == identity) return {identity, other, flip, both};
  if (Compose(twice, twice) != identity) return {};
  return {identity, twice,
          flip,     Compose(flip, twice),
          other,    Compose(other, twice),
          both,     Compose(both, twice)};
}

}  // namespace

Planes ChoosePlanes(const RuleSet& rules) {
  const std::span<const Permutation> all = rules.symmetries();
  if (rules.spec().layers == 1) {
    std::vector<Permutation> images = ImagesOfRectangle(rules.spec());
    const auto holds = [&](const Permutation& g) { return std::ranges::count(all, g) > 0; };
    if (std::ranges::all_of(images, holds)) return WithHalves(std::move(images));
  }
  std::vector<Permutation> flips;
  std::ranges::copy_if(all, std::back_inserter(flips),
                       [&](const Permutation& g) { return Compose(g, g) == all[0]; });
  Planes best;
  std::tuple<size_t, int> best_worth;
  for (const Permutation& flip : flips) {
    for (const Permutation& other : flips) {
      std::vector<Permutation> images = ImagesOfPair(all[0], flip, other);
      if (images.empty()) continue;
      Planes planes = WithHalves(std::move(images));
      const std::tuple worth(std::set(planes.images.begin(), planes.images.end()).size(),
                             std::popcount(planes.half_a));
      if (worth <= best_worth) continue;
      best = std::move(planes);
      best_worth = worth;
    }
  }
  return best;
}

}  // namespace noughts::internal
