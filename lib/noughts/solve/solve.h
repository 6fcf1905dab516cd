#ifndef NOUGHTS_SOLVE_SOLVE_H_
#define NOUGHTS_SOLVE_SOLVE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/census/census.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// Positions in progress, by their value for the side to move.
struct MoverCounts {
  uint64_t wins = 0;
  uint64_t draws = 0;
  uint64_t loses = 0;
};

struct Solution {
  Census census;
  Outcome value = Outcome::kDraw;
  std::vector<Outcome> openings;   // After each first move.
  std::vector<MoverCounts> plies;  // As the census's.
  MoverCounts totals;
};

// With `table`, it also writes every value to that file.
absl::StatusOr<Solution> Solve(const Game& game,
                               const std::optional<std::string>& table = std::nullopt,
                               const Resources& resources = {});

// The same, in a context that is known to be large enough.
absl::StatusOr<Solution> SolveAt(SweepContext& context, const std::optional<std::string>& table);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_SOLVE_H_
