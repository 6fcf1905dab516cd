#pragma once

// Finding a game that reaches a board, for rules under which not every order of its stones is one.

#include <cstdint>
#include <vector>

#include "noughts/engine/bit_rules.h"

namespace noughts::internal {

enum class OrderFound : uint8_t { kYes, kNo, kUndecided };

// Under gravity the search can take exponential time. This many steps settle any 6x7 board, whose
// columns can be filled to only 7^7 different heights, and take under a second.
inline constexpr uint64_t kOrderSteps = uint64_t{1} << 21;
// For a board that is known to be reachable, or small.
inline constexpr uint64_t kAllSteps = UINT64_MAX;

// Looks for an order of the stones in which `first` starts, each move is legal, and no line comes
// before the last move. The board has none of the faults that DefectsOf finds without a search.
// With `moves`, it gives the order.
template <int Words>
OrderFound FindMoveOrder(const BitRules<Words>& rules, const Stones<Bitboard<Words>>& stones,
                         Mark first, uint64_t most_steps, std::vector<int>* moves = nullptr);

}  // namespace noughts::internal
