#ifndef NOUGHTS_JOBS_WORKSHOP_H_
#define NOUGHTS_JOBS_WORKSHOP_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/crew.h"
#include "noughts/jobs/deal.h"
#include "noughts/jobs/tile_file.h"
#include "noughts/sweep/cluster.h"
#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

// What the parts of a RoundStore share.
struct Workshop {
  Cluster& cluster;
  TilePool& pool;
  Crew& crew;
  int batch;
  uint64_t round_tiles;  // What a round may take from the pool, beyond what was held before it.
  std::function<absl::StatusOr<std::unique_ptr<TileFile>>()> open_scratch;  // Null with no disk.

  Deal DealOf(const Block& block, Axis axis) const { return {block, axis, cluster.size(), batch}; }

  // Runs `count` tasks on the crew, up to the first error.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(int worker, size_t index)> task) const;
};

// Workshop::round_tiles. A round takes in a batch of slices, reads or makes another, and is sent a
// third, which the deal can round up by a tile from each rank.
uint64_t RoundTiles(const Layout& layout, int ranks, int batch);

// The most tiles in a band or a strip.
int LongestSlice(const Layout& layout);

}  // namespace noughts::internal

#endif  // NOUGHTS_JOBS_WORKSHOP_H_
