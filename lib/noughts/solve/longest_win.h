#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "noughts/solve/solve.h"

namespace noughts::internal {

struct LongestWin {
  Position position;
  Mark winner;
  int plies_to_end;
};

// For a solution with distances: a position whose win takes the longest, of those with the fewest
// stones. Nothing if no position is won. It takes about as long as a solve.
absl::StatusOr<std::optional<LongestWin>> FindLongestWin(const Solution& solution,
                                                         const Resources& resources);

}  // namespace noughts::internal
