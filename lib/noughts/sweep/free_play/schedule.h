#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace noughts::internal {

// A sequence of stages, each given by its number of tasks, which is at least 1. A stage's tasks may
// run at once, but only after the whole stage before it. Different chains are independent.
using Chain = std::vector<int>;

struct TaskId {
  int chain;
  int stage;
  int index;
};

// Runs every task, and stops at the first error. A thread keeps to its chain, so that what it makes
// stays in its own core's cache. Once no chain is unopened, it helps with any that has a task
// ready.
absl::Status RunChains(std::span<const Chain> chains, int threads,
                       absl::FunctionRef<absl::Status(int worker, TaskId task)> run);

}  // namespace noughts::internal
