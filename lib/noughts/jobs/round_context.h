#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/parallel.h"
#include "noughts/jobs/slice_partition.h"
#include "noughts/jobs/tile_file.h"
#include "noughts/sweep/cluster.h"
#include "noughts/sweep/sweep_sizes.h"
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

  // Runs `count` tasks on the pool, up to the first error. A trade goes on between them.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(int worker, size_t index)> task) const;
};

// RoundContext::round_tiles. A round has a batch of tasks, each with its open slices. The partition
// can round up those that it is sent by a tile from each rank. With several ranks, the slices of
// the round before are still on their way, both out and in.
inline uint64_t RoundTiles(const SweepSizes& sizes, int ranks, int batch) {
  const int slices = sizes.open_slices + (ranks > 1 ? 2 : 0);
  return static_cast<uint64_t>(batch) * (slices * sizes.longest_slice + ranks);
}

}  // namespace noughts::internal
