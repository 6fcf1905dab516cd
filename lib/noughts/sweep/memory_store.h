#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/sweep_sizes.h"
#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

// Keeps all tiles in one pool. New tiles land on the memory of those that they were made from, so
// little more than one ply is ever resident.
class MemoryStore : public Store {
 public:
  static absl::StatusOr<std::unique_ptr<MemoryStore>> Create(const SweepSizes& sizes);

  // The most memory that one can take.
  static uint64_t Bytes(const SweepSizes& sizes);

  MemoryStore(const SweepSizes& sizes, Pages pages)
      : pool_(std::move(pages), sizes.planes, sizes.peak_tiles) {}

  absl::Status Make(const PlyWork& work) override;
  absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) override;
  std::vector<Row*> LocateNext(Slice slice) override;
  void Drop(const Block& block) override;

 private:
  struct Table {
    std::vector<Row*> tiles;  // Band by band.
    uint64_t taken = 0;
  };

  absl::StatusOr<std::vector<Row*>> Open(const Slice& slice, Use use);

  TilePool pool_;
  std::mutex mutex_;                             // Guards the tables.
  absl::flat_hash_map<uint64_t, Table> tables_;  // By the key of a block's first strip.
};

}  // namespace noughts::internal
