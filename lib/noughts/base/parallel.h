// Work on several threads. Waiting threads sleep, so a busy machine slows a job by no more than
// its share.
#ifndef NOUGHTS_BASE_PARALLEL_H_
#define NOUGHTS_BASE_PARALLEL_H_

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace noughts::internal {

// Runs task(worker, index) for each index below `count`, starting them in rising order. Once a
// task returns false, no more are started. If the system refuses a thread, fewer run.
void ParallelFor(int threads, size_t count, absl::FunctionRef<bool(int worker, size_t index)> task);

}  // namespace noughts::internal

#endif  // NOUGHTS_BASE_PARALLEL_H_
