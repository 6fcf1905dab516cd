#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {

// Searches for a proof whose parts go to a file, as `save`, `work_dir` and `cluster` call for. It
// gives no distance, and a move only if the search has it at hand. Under MPI, only rank 0 gets the
// value. If time runs out, `save` is not written.
absl::StatusOr<Proved> RunProofJob(const Position& position, const ProveOptions& options,
                                   std::optional<double> seconds, const Resources& resources);

}  // namespace noughts::internal
