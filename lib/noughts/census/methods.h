#ifndef NOUGHTS_CENSUS_METHODS_H_
#define NOUGHTS_CENSUS_METHODS_H_

// Which methods hold for a game, and what they need.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/census.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// The most cells that any method takes under the game's rules.
int MostCountableCells(const Game& game);

// OutOfRange if the board has more.
absl::Status RequireCountable(const Game& game);

// The methods, each once and with kDefaultMethod replaced. InvalidArgument, by name, for one that
// does not hold for the game's rules.
absl::StatusOr<std::vector<Method>> ResolveMethods(const Game& game,
                                                   const std::vector<Method>& methods);

// The memory that a census needs, with the sweep in memory.
uint64_t MethodBytes(Method method, const SweepContext& context);

// ResourceExhausted, with what would do instead, if the `bytes` for a method are too many.
absl::Status RequireFit(Method method, uint64_t bytes, const SweepContext& context);

// By the sweep alone, as far as the context's goal. Under gravity it has no games.
absl::StatusOr<Census> CensusBySweep(SweepContext& context);

// TakeCensus by resolved methods, with the sweep in a context. Only the first rank runs the others.
absl::StatusOr<Census> TakeCensusAt(SweepContext& context, const std::vector<Method>& methods);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_METHODS_H_
