#ifndef NOUGHTS_SWEEP_SCHEDULE_H_
#define NOUGHTS_SWEEP_SCHEDULE_H_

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

// Which task a thread takes next. Either way, it waits only when every chain is blocked.
enum class TaskOrder : uint8_t {
  // From the first chain that has one ready, so that few chains are open at once.
  kTogether,
  // From the chain of its last task or a new one, and only then as above. What a short chain makes
  // then stays in one core's cache.
  kApart,
};

// Runs every task, and stops at the first error.
absl::Status RunChains(std::span<const Chain> chains, TaskOrder order, int threads,
                       absl::FunctionRef<absl::Status(int worker, TaskId task)> run);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_SCHEDULE_H_
