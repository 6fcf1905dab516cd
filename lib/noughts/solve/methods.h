#ifndef NOUGHTS_SOLVE_METHODS_H_
#define NOUGHTS_SOLVE_METHODS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/solve/solve.h"
#include "noughts/sweep/sweep_context.h"

// Which methods solve a game, and what they need.
namespace noughts::internal {

// As ResolveMethods, which it calls; `count` finds no values, and is refused.
absl::StatusOr<std::vector<Method>> ResolveSolveMethods(const Game& game,
                                                        const std::vector<Method>& methods);

// OutOfRange if the board is too large for any method.
absl::Status RequireSolvableSize(const Game& game);

// The memory that a method needs, with the sweep in memory.
uint64_t SolveBytes(Method method, const Game& game, const Resources& resources, bool saving);

// ResourceExhausted if those `bytes` are too many.
absl::Status RequireSolveFits(uint64_t bytes, const Game& game, const Resources& resources);

// Both checks, for the default method and no table. It gives the memory that this needs.
absl::StatusOr<uint64_t> SolvableBytes(const Game& game, const Resources& resources);

// Solve by resolved methods that fit, with the sweep in a context. Only the first rank runs `hash`.
// The sweep saves the table if it is one of the methods.
absl::StatusOr<Solution> SolveAt(SweepContext& context, const std::vector<Method>& methods,
                                 const std::optional<std::string>& table);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_METHODS_H_
