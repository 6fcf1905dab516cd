#pragma once

// The methods of solving, and what they need.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/methods.h"
#include "noughts/solve/solve.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/sweep_sizes.h"
#include "noughts/table/position_lists.h"

namespace noughts::internal {

// Solving by the `hash` method. Its search lists the positions of each ply, and their values follow
// from the last ply to the first. It holds for all rules.

struct HashSolution {
  MethodResult counts;
  PositionLists lists;
};

absl::StatusOr<HashSolution> SolveLists(const Game& game, const Resources& resources);

// All but the totals. With `table`, it also writes the values to that file.
absl::StatusOr<Solution> SolveByHash(const Game& game, const std::optional<std::string>& table,
                                     const SweepGoal& goal, const Resources& resources);

// Solving by the `sweep` method, for a game that CanSweep and that fits.

// All but the totals, and under gravity the games. With `table`, it also writes the values to that
// file.
absl::StatusOr<Solution> SolveBySweep(SweepContext& context,
                                      const std::optional<std::string>& table);

// SweepGoal::up_to_ply for AnalyzeBySweep. Under gravity, a sweep keeps the census of those plies.
inline std::optional<int> QueriedPlies(const Game& game) {
  return game.rules().gravity ? std::optional(0) : std::nullopt;
}

// For one or more positions in progress: their values, and if asked their distances, but no moves.
// In free play it sweeps only as far back as the earliest.
absl::StatusOr<std::vector<Analysis>> AnalyzeBySweep(std::span<const Position> positions,
                                                     bool distances, const Resources& resources);

// Which methods solve a game, and what they need.

// As ResolveMethods, which it calls; `count` finds no values, and is refused.
absl::StatusOr<std::vector<Method>> ResolveSolveMethods(const Game& game,
                                                        const std::vector<Method>& methods);

// OutOfRange if the board is too large for any method.
absl::Status RequireSolvableSize(const Game& game);

// The memory that a method needs, with the sweep in memory.
uint64_t SolveBytes(Method method, const SweepContext& context);

// ResourceExhausted, with what would do instead, if those `bytes` are too many.
absl::Status RequireSolveFits(Method method, uint64_t bytes, const SweepContext& context);

// For the end of a refusal, if a sweep's census is much of what it holds; otherwise empty.
std::string FewerPliesHint(const SweepContext& context);

// Solve by resolved methods that fit, with the sweep in a context. Only the first rank runs `hash`.
// The sweep saves the table if it is one of the methods.
absl::StatusOr<Solution> SolveAt(SweepContext& context, const std::vector<Method>& methods,
                                 const std::optional<std::string>& table);

}  // namespace noughts::internal
