#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <thread>

#include "absl/status/status.h"
#include "noughts/base/resources.h"

namespace noughts::internal {

// Adds up the work of a job's threads for Resources::progress, and tells them when to stop.
class Progress {
 public:
  // A `total` of 0 means that the end is not known. `resources` and `task` must outlive the
  // progress.
  Progress(const Resources& resources, std::string_view task, uint64_t total)
      : resources_(resources), task_(task), total_(total) {}

  // Records work from any thread. False once the job is cancelled.
  bool Advance(uint64_t work);

  // Records that this much is done in all, with what an earlier run did.
  void Reach(uint64_t work) { done_ = work; }

  // Cancelled, or OK.
  absl::Status status() const;

 private:
  const Resources& resources_;
  const std::string_view task_;
  const uint64_t total_;
  const std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<uint64_t> done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace noughts::internal
