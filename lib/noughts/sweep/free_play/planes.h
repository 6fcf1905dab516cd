#pragma once

// The symmetries that a sweep uses. A Row has one plane of bits for each.

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/rules/rule_set.h"

namespace noughts::internal {

// The planes multiply as the symmetries of a square do:
//
//   0 identity    2 flip rows      4 transpose         6 quarter turn
//   1 half turn   3 flip columns   5 anti-transpose    7 quarter turn back
//
// A sweep has all eight or the first four. The kernel relies on this order: the product of g and h,
// divided by 2, is g / 2 XOR h / 2.
inline constexpr int kMaxPlanes = 8;

// The plane that applies h and then g. Plane 4t + 2r + z is a half turn if z is 1, then a flip if r
// is, and then a transpose if t is. Taking a flip past a transpose adds a half turn.
constexpr int Product(int g, int h) { return g ^ h ^ (g >> 1 & h >> 2 & 1); }

constexpr int Inverse(int g) { return g >= 6 ? g ^ 1 : g; }

struct Planes {
  // Four or eight of the game's symmetries. Some may be equal, as on a single row or under rules
  // with few symmetries; counting by orbits needs no special case for that.
  std::vector<Permutation> images;
  // About half of the cells, which every plane maps to themselves.
  uint32_t half_a = 0;
};

// Those that make the smallest sweep, for a game of at most 30 cells. Checkpoints rely on this
// choice, as they do not record it.
Planes ChoosePlanes(const RuleSet& rules);

}  // namespace noughts::internal
