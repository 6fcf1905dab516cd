#include "noughts/jobs/round_context.h"

#include <vector>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status RoundContext::ForEach(size_t count,
                                   absl::FunctionRef<absl::Status(int, size_t)> task) const {
  std::vector<absl::Status> statuses(count);
  threads.For(count, [&](int worker, size_t index) {
    statuses[index] = task(worker, index);
    if (worker == 0) cluster.AdvanceTrade();
    return statuses[index].ok();
  });
  for (const absl::Status& status : statuses) NOUGHTS_RETURN_IF_ERROR(status);
  return absl::OkStatus();
}

}  // namespace noughts::internal
