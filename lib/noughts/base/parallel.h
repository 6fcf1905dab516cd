// Work on several threads. Waiting threads sleep, so a busy machine slows a job by no more than
// its share.
#ifndef NOUGHTS_BASE_PARALLEL_H_
#define NOUGHTS_BASE_PARALLEL_H_

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace noughts::internal {

// Runs work(0) on this thread and work(1) ... work(threads - 1) beside it, and waits for them all.
// If the system refuses a thread, fewer run: workers must draw their tasks from a common supply.
void RunOnThreads(int threads, absl::FunctionRef<void(int worker)> work);

// Runs task(worker, index) for each index below `count`, starting them in rising order. Once a
// task returns false, no more are started.
void ParallelFor(int threads, size_t count, absl::FunctionRef<bool(int worker, size_t index)> task);

}  // namespace noughts::internal

#endif  // NOUGHTS_BASE_PARALLEL_H_
