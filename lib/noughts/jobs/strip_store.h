#ifndef NOUGHTS_JOBS_STRIP_STORE_H_
#define NOUGHTS_JOBS_STRIP_STORE_H_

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

  // Hints: that a strip will be taken soon, and that a block has been put.
  virtual void Expect(const Slice& /*strip*/) {}
  virtual void Settle() {}
};

class MemoryStripStore : public StripStore {
 public:
  void Clear() override { strips_.clear(); }

  absl::Status Put(const Slice& strip, std::vector<Row*> tiles, TilePool& /*pool*/) override {
    const std::lock_guard lock(mutex_);
    strips_[KeyOfStrip(strip.block, strip.index)] = std::move(tiles);
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Row*>> Take(const Slice& strip, TilePool& /*pool*/) override {
    const std::lock_guard lock(mutex_);
    return std::move(strips_.extract(KeyOfStrip(strip.block, strip.index)).mapped());
  }

 private:
  std::mutex mutex_;
  std::map<uint64_t, std::vector<Row*>> strips_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_JOBS_STRIP_STORE_H_
