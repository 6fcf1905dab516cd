#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/rules/board_spec.h"

namespace noughts::internal {

// The most sets that a list may have.
inline constexpr int kMaxListedSets = 4096;

// A player has a line when they hold all of `cells` and none of `flanks`.
struct WinningSet {
  std::vector<int> cells;   // A straight line's are in order along it.
  std::vector<int> flanks;  // Under the exact rule, the cells just beyond its ends.
  Direction direction = Direction::kOther;
};

// Each set once. Straight lines come by direction, and then by first cell.
absl::StatusOr<std::vector<WinningSet>> FindWinningSets(const Rules& rules, BoardSpec spec);

// InvalidArgument unless these are one or more different cells, numbered from 1 to `cells`.
absl::Status CheckListedSet(std::span<const int> numbers, int cells);

// The cells in rising order, then kNoCell, then the flanks in rising order.
std::vector<int> KeyOf(const WinningSet& set);

}  // namespace noughts::internal
