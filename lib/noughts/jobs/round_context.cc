#include "noughts/jobs/round_context.h"

#include <algorithm>
#include <vector>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status RoundContext::ForEach(size_t count,
                                   absl::FunctionRef<absl::Status(int, size_t)> task) const {
  std::vector<absl::Status> statuses(count);
  threads.For(count, [&](int worker, size_t index) {
    return (statuses[index] = task(worker, index)).ok();
  });
  for (const absl::Status& status : statuses) NOUGHTS_RETURN_IF_ERROR(status);
  return absl::OkStatus();
}

int LongestSlice(const Layout& layout) {
  const int patterns = std::max(layout.a().LargestClass(), layout.b().LargestClass());
  return (patterns + layout.tile_side() - 1) / layout.tile_side();
}

uint64_t RoundTiles(const Layout& layout, int ranks, int batch) {
  return static_cast<uint64_t>(batch) * (3 * LongestSlice(layout) + ranks);
}

}  // namespace noughts::internal
