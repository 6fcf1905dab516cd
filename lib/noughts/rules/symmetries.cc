#include "noughts/rules/symmetries.h"

#include <algorithm>
#include <set>
#include <utility>

#include "noughts/rules/shape.h"

namespace noughts::internal {
namespace {

// Empty if the turned board has other sides.
Permutation PermutationOf(BoardSpec spec, const Rotation& turn) {
  const Point sides = spec.sides();
  if (Rotation{turn.axes, {1, 1, 1}}(sides) != sides) return {};
  Permutation images(spec.cells());
  for (int cell = 0; cell < spec.cells(); ++cell) {
    Point at = turn(spec.PointAt(cell));
    for (int axis = 0; axis < 3; ++axis) at[axis] += turn.signs[axis] < 0 ? sides[axis] - 1 : 0;
    images[cell] = spec.IndexOfPoint(at);
  }
  return images;
}

bool KeepsDown(BoardSpec spec, const Permutation& images) {
  for (int cell = 0; cell + spec.cols < spec.cells(); ++cell) {
    if (images[cell + spec.cols] != images[cell] + spec.cols) return false;
  }
  return true;
}

bool KeepsSets(std::span<const WinningSet> sets, const Permutation& images) {
  std::set<std::vector<int>> keys;
  for (const WinningSet& set : sets) keys.insert(KeyOf(set));
  return std::ranges::all_of(sets, [&](WinningSet set) {
    for (int& cell : set.cells) cell = images[cell];
    return keys.contains(KeyOf(set));
  });
}

}  // namespace

std::vector<Permutation> FindSymmetries(BoardSpec spec, std::span<const WinningSet> sets,
                                        bool gravity) {
  std::vector<Permutation> symmetries;
  for (const Rotation& turn : TurnsOf(spec)) {
    Permutation images = PermutationOf(spec, turn);
    if (images.empty() || std::ranges::count(symmetries, images) > 0) continue;
    // Straight lines run in every direction, so every turn keeps them.
    if ((!gravity || KeepsDown(spec, images)) && (spec.k > 0 || KeepsSets(sets, images)))
      symmetries.push_back(std::move(images));
  }
  return symmetries;
}

Permutation Compose(const Permutation& second, const Permutation& first) {
  Permutation images = first;
  for (int& cell : images) cell = second[cell];
  return images;
}

std::vector<uint32_t> CyclesOf(const Permutation& permutation) {
  std::vector<uint32_t> cycles;
  uint32_t seen = 0;
  for (int first = 0; first < std::ssize(permutation); ++first) {
    const uint32_t before = seen;
    for (int cell = first; (seen >> cell & 1) == 0; cell = permutation[cell]) seen |= 1U << cell;
    if (seen != before) cycles.push_back(seen & ~before);
  }
  return cycles;
}

}  // namespace noughts::internal
