#include "noughts/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

namespace noughts::internal {

void RunOnThreads(int threads, absl::FunctionRef<void(int)> work) {
  std::vector<std::future<void>> others;
  for (int worker = 1; worker < threads; ++worker) {
    try {
      others.push_back(std::async(std::launch::async, work, worker));
    } catch (const std::system_error&) {
      break;
    }
  }
  work(0);
  for (std::future<void>& other : others) other.get();
}

void ParallelFor(int threads, size_t count, absl::FunctionRef<bool(int, size_t)> task) {
  std::atomic<size_t> next = 0;
  RunOnThreads(static_cast<int>(std::min<size_t>(threads, count)), [&](int worker) {
    for (size_t index = next++; index < count; index = next++) {
      if (!task(worker, index)) next = count;
    }
  });
}

}  // namespace noughts::internal
