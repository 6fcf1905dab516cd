#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

uint64_t TilePool::used() {
  const std::lock_guard lock(mutex_);
  return touched_ - freed_.size();
}

absl::StatusOr<std::vector<Row*>> TilePool::Take(size_t count) {
  std::vector<Row*> tiles(count);
  const std::lock_guard lock(mutex_);
  if (touched_ - freed_.size() + count > capacity_) {
    return absl::ResourceExhaustedError(
        "the sweep has outgrown the memory that was planned for it");
  }
  for (Row*& tile : tiles) {
    if (freed_.empty()) {
      tile = pages_.as<Row>() + touched_++ * TileSide(symmetries_);
    } else {
      tile = freed_.back();
      freed_.pop_back();
    }
  }
  return tiles;
}

void TilePool::Free(Tiles tiles) {
  const std::lock_guard lock(mutex_);
  freed_.insert(freed_.end(), tiles.begin(), tiles.end());
}

void TilePool::FreeAll() {
  const std::lock_guard lock(mutex_);
  touched_ = 0;
  freed_.clear();
}

}  // namespace noughts::internal
