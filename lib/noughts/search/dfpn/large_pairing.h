#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {

// Looks for disjoint pairs of cells such that each line holds a pair, however many lines there are.
// It takes some milliseconds, so it is for the start of a search. It may miss them. The cells of
// pair i go to pairs[2 * i] and the next.
bool FindLargePairing(const RuleSet& rules, std::span<const AnyBits> lines,
                      std::vector<int16_t>& pairs);

}  // namespace noughts::internal
