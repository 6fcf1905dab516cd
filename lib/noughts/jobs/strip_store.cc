#include "noughts/jobs/strip_store.h"

#include <cstring>
#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status MemoryStripStore::Put(const Slice& strip, std::vector<Row*> tiles,
                                   TilePool& /*pool*/) {
  const std::lock_guard lock(mutex_);
  strips_[KeyOfStrip(strip.block, strip.index)] = std::move(tiles);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Row*>> MemoryStripStore::Take(const Slice& strip, TilePool& /*pool*/) {
  const std::lock_guard lock(mutex_);
  return std::move(strips_.extract(KeyOfStrip(strip.block, strip.index)).mapped());
}

absl::StatusOr<std::vector<Row*>> MemoryStripStore::Copy(const Slice& strip, TilePool& pool) {
  const Tiles tiles = Find(strip);
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Row*> copy, pool.Take(tiles.size()));
  for (size_t i = 0; i < tiles.size(); ++i) std::memcpy(copy[i], tiles[i], pool.tile_bytes());
  return copy;
}

absl::Status MemoryStripStore::Peek(const Slice& strip, TilePool& /*pool*/,
                                    absl::FunctionRef<void(Tiles)> work) {
  work(Find(strip));
  return absl::OkStatus();
}

void MemoryStripStore::Drop(const Block& block, TilePool& pool) {
  for (int strip = 0; strip < block.strips; ++strip) {
    if (const auto own = strips_.extract(KeyOfStrip(block, strip))) pool.Free(own.mapped());
  }
}

std::vector<Row*> MemoryStripStore::Locate(const Slice& strip) {
  const std::lock_guard lock(mutex_);
  const auto found = strips_.find(KeyOfStrip(strip.block, strip.index));
  return found == strips_.end() ? std::vector<Row*>() : found->second;
}

Tiles MemoryStripStore::Find(const Slice& strip) {
  const std::lock_guard lock(mutex_);
  return strips_.at(KeyOfStrip(strip.block, strip.index));
}

}  // namespace noughts::internal
