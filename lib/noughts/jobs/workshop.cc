#include "noughts/jobs/workshop.h"

#include <algorithm>
#include <vector>

#include "noughts/base/parallel.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status Workshop::ForEach(size_t count, size_t tiles,
                               absl::FunctionRef<absl::Status(int, size_t)> task) const {
  // Less than this is done in the time that a thread takes to start.
  constexpr size_t kBytesPerThread = size_t{1} << 17;
  std::vector<absl::Status> statuses(
      std::clamp<size_t>(count * tiles * pool.tile_bytes() / kBytesPerThread, 1, threads));
  ParallelFor(static_cast<int>(statuses.size()), count, [&](int worker, size_t index) {
    statuses[worker].Update(task(worker, index));
    return statuses[worker].ok();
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
