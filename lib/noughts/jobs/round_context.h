#ifndef NOUGHTS_JOBS_ROUND_CONTEXT_H_
#define NOUGHTS_JOBS_ROUND_CONTEXT_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/thread_pool.h"
#include "noughts/jobs/slice_partition.h"
#include "noughts/jobs/tile_file.h"
#include "noughts/sweep/cluster.h"
#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

// What the parts of a RoundStore share.
struct RoundContext {
  Cluster& cluster;
  TilePool& pool;
  ThreadPool& threads;
  int batch;
  uint64_t round_tiles;  // What a round may take from the pool, beyond what was held before it.
  std::function<absl::StatusOr<std::unique_ptr<TileFile>>()> open_scratch;  // Null with no disk.

  SlicePartition PartitionOf(const Block& block, Axis axis) const {
    return {block, axis, cluster.size(), batch};
  }

  // Runs `count` tasks on the pool, up to the first error.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(int worker, size_t index)> task) const;
};

// RoundContext::round_tiles. A round takes in a batch of slices, reads or makes another, and is
// sent a third, which the partition can round up by a tile from each rank.
uint64_t RoundTiles(const Layout& layout, int ranks, int batch);

// The most tiles in a band or a strip.
int LongestSlice(const Layout& layout);

}  // namespace noughts::internal

#endif  // NOUGHTS_JOBS_ROUND_CONTEXT_H_
