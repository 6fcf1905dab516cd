#ifndef NOUGHTS_CENSUS_METHODS_H_
#define NOUGHTS_CENSUS_METHODS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/census.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// OutOfRange if the board is too large for any method.
absl::Status RequireCountable(const Game& game);

// The memory that a method needs in a context.
uint64_t MethodBytes(Method method, const SweepContext& context);

// ResourceExhausted, with what would do instead, if that is too much.
absl::Status RequireFit(Method method, const SweepContext& context);

// TakeCensus, with the sweep in a context. Only the first rank runs the other methods.
absl::StatusOr<Census> TakeCensusAt(SweepContext& context, const std::vector<Method>& methods);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_METHODS_H_
