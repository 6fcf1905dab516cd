#include "noughts/sweep/schedule.h"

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
  std::optional<TaskId> Next() {
    std::unique_lock lock(mutex_);
    while (status_.ok()) {
      bool more_to_come = false;
      while (first_open_ < std::ssize(chains_) &&
             cursors_[first_open_].stage == std::ssize(chains_[first_open_]))
        ++first_open_;
      for (int chain = first_open_; chain < std::ssize(chains_); ++chain) {
        Cursor& cursor = cursors_[chain];
        if (cursor.stage == std::ssize(chains_[chain])) continue;
        if (cursor.started < chains_[chain][cursor.stage]) {
          return TaskId{chain, cursor.stage, cursor.started++};
        }
        more_to_come |= cursor.stage + 1 < std::ssize(chains_[chain]);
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

  std::span<const Chain> chains_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Cursor> cursors_;
  int first_open_ = 0;  // The chains before it are done.
  absl::Status status_;
};

}  // namespace

absl::Status RunChains(std::span<const Chain> chains, int threads,
                       absl::FunctionRef<absl::Status(int, TaskId)> run) {
  Schedule schedule(chains);
  ParallelFor(threads, threads, [&](int worker, size_t) {
    while (const std::optional<TaskId> task = schedule.Next()) {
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
