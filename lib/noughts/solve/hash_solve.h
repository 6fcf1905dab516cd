#ifndef NOUGHTS_SOLVE_HASH_SOLVE_H_
#define NOUGHTS_SOLVE_HASH_SOLVE_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/census/hash_search.h"
#include "noughts/solve/solve.h"
#include "noughts/sweep/sweep_sizes.h"
#include "noughts/table/position_lists.h"

// Solving by the `hash` method. Its search lists the positions of each ply, and their values follow
// from the last ply to the first. It holds for all rules.
namespace noughts::internal {

struct HashSolution {
  MethodResult counts;
  PositionLists lists;
};

absl::StatusOr<HashSolution> SolveLists(const Game& game, const Resources& resources);

// All but the totals. With `table`, it also writes the values to that file.
absl::StatusOr<Solution> SolveByHash(const Game& game, const std::optional<std::string>& table,
                                     const SweepGoal& goal, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_HASH_SOLVE_H_
