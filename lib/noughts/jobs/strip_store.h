#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

// Holds a rank's finished strips from one ply to the next. Threads put and take at once.
class StripStore {
 public:
  virtual ~StripStore() = default;

  // Forgets the last ply of an earlier sweep, without giving back its tiles.
  virtual void Clear() {}

  // The tiles are a pool's, and pass with the call.
  virtual absl::Status Put(const Slice& strip, std::vector<Row*> tiles, TilePool& pool) = 0;
  virtual absl::StatusOr<std::vector<Row*>> Take(const Slice& strip, TilePool& pool) = 0;

  // These two leave the strip in the store, until its block is dropped.
  virtual absl::StatusOr<std::vector<Row*>> Copy(const Slice& strip, TilePool& pool) = 0;
  virtual absl::Status Peek(const Slice& strip, TilePool& pool,
                            absl::FunctionRef<void(Tiles)> work) = 0;
  virtual void Drop(const Block& /*block*/, TilePool& /*pool*/) {}

  // Nothing, unless the strip is in memory.
  virtual std::vector<Row*> Locate(const Slice& /*strip*/) { return {}; }

  // Hints: that a strip will be taken soon, and that a block has been put.
  virtual void Expect(const Slice& /*strip*/) {}
  virtual void Settle() {}
};

class MemoryStripStore : public StripStore {
 public:
  void Clear() override { strips_.clear(); }

  absl::Status Put(const Slice& strip, std::vector<Row*> tiles, TilePool& pool) override;
  absl::StatusOr<std::vector<Row*>> Take(const Slice& strip, TilePool& pool) override;
  absl::StatusOr<std::vector<Row*>> Copy(const Slice& strip, TilePool& pool) override;
  absl::Status Peek(const Slice& strip, TilePool& pool,
                    absl::FunctionRef<void(Tiles)> work) override;
  void Drop(const Block& block, TilePool& pool) override;
  std::vector<Row*> Locate(const Slice& strip) override;

 private:
  Tiles Find(const Slice& strip);

  std::mutex mutex_;
  std::map<uint64_t, std::vector<Row*>> strips_;
};

}  // namespace noughts::internal
