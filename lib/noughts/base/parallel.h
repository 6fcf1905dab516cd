#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"

namespace noughts::internal {

// The threads behind all parallel work. ParallelFor makes a pool for one loop. A caller with
// thousands of short loops keeps one, as starting threads would take much of the time. Between
// loops its threads yield for a moment, and then sleep.
class ThreadPool {
 public:
  // The caller's thread is one of them, and is worker 0.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return static_cast<int>(threads_.size()) + 1; }

  using Task = absl::FunctionRef<bool(int worker, size_t index)>;
  void For(size_t count, Task task);

 private:
  void Serve(int worker);
  void Work(int worker, std::unique_lock<std::mutex>& lock);
  void Announce();
  void AwaitNews(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;  // Guards all below, but `news_` may be read without it.
  std::condition_variable changed_;
  std::atomic<uint64_t> news_ = 0;
  std::optional<Task> task_;
  size_t next_ = 0;
  size_t count_ = 0;
  int busy_ = 0;
  bool ending_ = false;
  std::exception_ptr thrown_;
  std::vector<std::thread> threads_;
};

// Work on several threads. Waiting threads sleep, so a busy machine slows a job by no more than
// its share.

// Runs task(worker, index) for each index below `count`, starting them in rising order. Once a
// task returns false, no more are started. If the system refuses a thread, fewer run.
void ParallelFor(int threads, size_t count, absl::FunctionRef<bool(int worker, size_t index)> task);

}  // namespace noughts::internal
