#include "noughts/base/progress.h"

#include <algorithm>
#include <string>

namespace noughts::internal {

bool Progress::Advance(uint64_t work) {
  if (!resources_.progress) return true;
  const auto done = static_cast<double>(done_ += work);
  if (!cancelled_ && std::this_thread::get_id() == owner_) {
    const double share = total_ == 0 ? -1 : std::min(1.0, done / static_cast<double>(total_));
    cancelled_ = !resources_.progress(task_, share);
  }
  return !cancelled_;
}

absl::Status Progress::status() const {
  return cancelled_ ? absl::CancelledError(std::string(task_) + " was cancelled")
                    : absl::OkStatus();
}

}  // namespace noughts::internal
