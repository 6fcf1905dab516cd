#include "noughts/sweep/free_play/schedule.h"

#include <condition_variable>
#include <mutex>
#include <new>
#include <optional>

#include "noughts/base/parallel.h"

namespace noughts::internal {
namespace {

class Schedule {
 public:
  explicit Schedule(std::span<const Chain> chains) : chains_(chains), cursors_(chains.size()) {}

  // Waits for a task. None once they have all been handed out, or one has failed.
  std::optional<TaskId> Next(std::optional<TaskId> last) {
    std::unique_lock lock(mutex_);
    if (status_.ok()) {
      if (last && IsReady(last->chain)) return Start(last->chain);
      while (unopened_ < std::ssize(chains_)) {
        if (const int chain = unopened_++; IsReady(chain)) return Start(chain);
      }
    }
    while (status_.ok()) {
      bool more_to_come = false;
      for (int chain = 0; chain < std::ssize(chains_); ++chain) {
        if (IsReady(chain)) return Start(chain);
        more_to_come |= cursors_[chain].stage + 1 < std::ssize(chains_[chain]);
      }
      if (!more_to_come) break;
      changed_.wait(lock);
    }
    return std::nullopt;
  }

  void Finish(TaskId task, const absl::Status& result) {
    const std::lock_guard lock(mutex_);
    status_.Update(result);
    Cursor& cursor = cursors_[task.chain];
    const bool stage_done = ++cursor.finished == chains_[task.chain][task.stage];
    if (stage_done) cursor = {.stage = task.stage + 1};
    if (stage_done || !result.ok()) changed_.notify_all();
  }

  const absl::Status& status() const { return status_; }

 private:
  struct Cursor {
    int stage = 0;
    int started = 0;
    int finished = 0;
  };

  bool IsReady(int chain) const {
    const Cursor& cursor = cursors_[chain];
    return cursor.stage < std::ssize(chains_[chain]) &&
           cursor.started < chains_[chain][cursor.stage];
  }

  TaskId Start(int chain) { return {chain, cursors_[chain].stage, cursors_[chain].started++}; }

  std::span<const Chain> chains_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Cursor> cursors_;
  int unopened_ = 0;
  absl::Status status_;
};

}  // namespace

absl::Status RunChains(std::span<const Chain> chains, int threads,
                       absl::FunctionRef<absl::Status(int, TaskId)> run) {
  Schedule schedule(chains);
  ParallelFor(threads, threads, [&](int worker, size_t) {
    for (auto task = schedule.Next(std::nullopt); task; task = schedule.Next(task)) {
      try {
        schedule.Finish(*task, run(worker, *task));
      } catch (...) {
        // The other threads must not wait for this task for ever.
        schedule.Finish(*task, absl::AbortedError(""));
        throw;
      }
    }
    return true;
  });
  return schedule.status();
}

}  // namespace noughts::internal
