#include "noughts/base/parallel.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace noughts::internal {

ThreadPool::ThreadPool(int threads) {
  for (int worker = 1; worker < threads; ++worker) {
    try {
      threads_.emplace_back(&ThreadPool::Serve, this, worker);
    } catch (const std::system_error&) {
      break;
    }
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
    Announce();
  }
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::For(size_t count, Task task) {
  std::unique_lock lock(mutex_);
  task_.emplace(task);
  next_ = 0;
  count_ = count;
  if (count > 1) Announce();
  Work(0, lock);
  while (busy_ > 0) AwaitNews(lock);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void ThreadPool::Serve(int worker) {
  std::unique_lock lock(mutex_);
  while (!ending_) {
    if (next_ == count_) {
      AwaitNews(lock);
      continue;
    }
    Work(worker, lock);
    if (busy_ == 0) Announce();
  }
}

void ThreadPool::Work(int worker, std::unique_lock<std::mutex>& lock) {
  while (next_ < count_) {
    const size_t index = next_++;
    ++busy_;
    lock.unlock();
    bool going = false;
    std::exception_ptr thrown;
    try {
      going = (*task_)(worker, index);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    --busy_;
    if (thrown) thrown_ = thrown;
    if (!going) next_ = count_;
  }
}

void ThreadPool::Announce() {
  ++news_;
  changed_.notify_all();
}

void ThreadPool::AwaitNews(std::unique_lock<std::mutex>& lock) {
  using Clock = std::chrono::steady_clock;
  const uint64_t known = news_;
  lock.unlock();
  const Clock::time_point end = Clock::now() + std::chrono::microseconds(500);
  while (news_ == known && Clock::now() < end) std::this_thread::yield();
  lock.lock();
  changed_.wait(lock, [&] { return news_ != known; });
}

void ParallelFor(int threads, size_t count, absl::FunctionRef<bool(int, size_t)> task) {
  ThreadPool(static_cast<int>(std::min<size_t>(threads, count))).For(count, task);
}

}  // namespace noughts::internal
