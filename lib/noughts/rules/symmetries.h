#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "noughts/rules/winning_sets.h"

namespace noughts::internal {

// Where a symmetry takes each cell.
using Permutation = std::vector<int>;

// The rotations and reflections of the board that keep the winning sets, and under gravity the way
// down. Those that move the cells alike count once, and the first moves none.
std::vector<Permutation> FindSymmetries(BoardSpec spec, std::span<const WinningSet> sets,
                                        bool gravity);

// The permutation that applies `first` and then `second`.
Permutation Compose(const Permutation& second, const Permutation& first);

// The sets of cells that a permutation moves round among themselves. It has at most 32 cells.
std::vector<uint32_t> CyclesOf(const Permutation& permutation);

}  // namespace noughts::internal
