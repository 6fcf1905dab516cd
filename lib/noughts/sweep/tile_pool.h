#ifndef NOUGHTS_SWEEP_TILE_POOL_H_
#define NOUGHTS_SWEEP_TILE_POOL_H_

#include <cstdint>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// Memory for tiles, for any thread. The tile freed last is handed out first, as it is still in the
// cache; and memory that is never needed is never touched.
class TilePool {
 public:
  // `pages` has room for `capacity` tiles.
  TilePool(Pages pages, int symmetries, uint64_t capacity)
      : pages_(std::move(pages)), symmetries_(symmetries), capacity_(capacity) {}

  size_t tile_bytes() const { return TileBytes(symmetries_); }
  uint64_t capacity() const { return capacity_; }
  uint64_t used();

  // With arbitrary contents.
  absl::StatusOr<std::vector<Row*>> Take(size_t count);
  void Free(Tiles tiles);
  void FreeAll();

 private:
  const Pages pages_;
  const int symmetries_;
  const uint64_t capacity_;
  std::mutex mutex_;  // Guards all below.
  uint64_t touched_ = 0;
  std::vector<Row*> freed_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_TILE_POOL_H_
