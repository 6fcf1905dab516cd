#ifndef NOUGHTS_SOLVE_SOLVED_POSITIONS_H_
#define NOUGHTS_SOLVE_SOLVED_POSITIONS_H_

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/census/positions.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

struct SolvedSelection {
  PositionFilter filter;
  bool decisive = false;  // Only those in which some move is a mistake.
  std::optional<uint64_t> sample;
  uint64_t seed = 1;
};

// As ForEachPosition or SamplePositions, with the value of each move. `visit` returns false to
// stop.
absl::Status ForEachSolved(const Game& game, const SolvedSelection& selection, const Solver& solver,
                           const Resources& resources,
                           absl::FunctionRef<bool(const Position&, const Analysis&)> visit);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_SOLVED_POSITIONS_H_
