#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

uint64_t TilePool::used() {
  const std::lock_guard lock(mutex_);
  return Used();
}

absl::StatusOr<std::vector<Row*>> TilePool::Take(size_t count, Term term) {
  std::vector<Row*> tiles(count);
  const std::lock_guard lock(mutex_);
  if (Used() + count > capacity_) {
    return absl::ResourceExhaustedError(
        "the sweep has outgrown the memory that was planned for it");
  }
  std::vector<Row*>& own = freed_[static_cast<size_t>(term)];
  std::vector<Row*>& other = freed_[1 - static_cast<size_t>(term)];
  for (Row*& tile : tiles) {
    const bool borrows = own.empty() && (term == Term::kShort || touched_ == capacity_);
    std::vector<Row*>& freed = borrows ? other : own;
    if (freed.empty()) {
      tile = pages_.as<Row>() + touched_++ * TileSide(symmetries_);
    } else {
      tile = freed.back();
      freed.pop_back();
    }
  }
  return tiles;
}

void TilePool::Free(Tiles tiles, Term term) {
  const std::lock_guard lock(mutex_);
  std::vector<Row*>& freed = freed_[static_cast<size_t>(term)];
  freed.insert(freed.end(), tiles.begin(), tiles.end());
}

void TilePool::FreeAll() {
  const std::lock_guard lock(mutex_);
  touched_ = 0;
  freed_ = {};
}

}  // namespace noughts::internal
