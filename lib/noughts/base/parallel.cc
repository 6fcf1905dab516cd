#include "noughts/base/parallel.h"

#include <algorithm>

#include "noughts/base/thread_pool.h"

namespace noughts::internal {

void ParallelFor(int threads, size_t count, absl::FunctionRef<bool(int, size_t)> task) {
  ThreadPool(static_cast<int>(std::min<size_t>(threads, count))).For(count, task);
}

}  // namespace noughts::internal
