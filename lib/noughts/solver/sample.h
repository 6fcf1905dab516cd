#pragma once

#include "absl/status/status.h"
#include "noughts/solve/solve.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// Searches each position of a solution's sample, in the memory that the sweep had. Internal, naming
// the position, if the search finds another value. All the ranks call this.
absl::Status CheckSample(const Solution& solution, SweepContext& context);

}  // namespace noughts::internal
