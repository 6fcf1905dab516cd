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
uint64_t SolveBytes(Method method, const SweepContext& context);

// ResourceExhausted, with what would do instead, if those `bytes` are too many.
absl::Status RequireSolveFits(Method method, uint64_t bytes, const SweepContext& context);

// For the end of a refusal, if a sweep's census is much of what it holds; otherwise empty.
std::string FewerPliesHint(const SweepContext& context);

// The memory in which a Solver can find every value without a table, if that fits. Under gravity it
// takes `hash`, whose lists it can keep; where those are too long, a search beats a sweep.
absl::StatusOr<uint64_t> SolvableBytes(const Game& game, const Resources& resources);

// Solve by resolved methods that fit, with the sweep in a context. Only the first rank runs `hash`.
// The sweep saves the table if it is one of the methods.
absl::StatusOr<Solution> SolveAt(SweepContext& context, const std::vector<Method>& methods,
                                 const std::optional<std::string>& table);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_METHODS_H_
