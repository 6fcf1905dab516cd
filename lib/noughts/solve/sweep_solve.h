#ifndef NOUGHTS_SOLVE_SWEEP_SOLVE_H_
#define NOUGHTS_SOLVE_SWEEP_SOLVE_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/solve/solve.h"
#include "noughts/sweep/sweep_context.h"

// Solving by the `sweep` method, for a game that CanSweep and that fits.
namespace noughts::internal {

// All but the totals, and under gravity the games. With `table`, it also writes the values to that
// file.
absl::StatusOr<Solution> SolveBySweep(SweepContext& context,
                                      const std::optional<std::string>& table);

// For one or more positions in progress, in free play: their values, and if asked their distances,
// but no moves. It sweeps only as far back as the earliest.
absl::StatusOr<std::vector<Analysis>> AnalyzeBySweep(std::span<const Position> positions,
                                                     bool distances, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_SWEEP_SOLVE_H_
