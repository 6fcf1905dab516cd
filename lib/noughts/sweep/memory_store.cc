#include "noughts/sweep/memory_store.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<MemoryStore>> MemoryStore::Create(const Layout& layout) {
  NOUGHTS_ASSIGN_OR_RETURN(Pages pool,
                           Pages::Reserve(layout.PeakTiles() * TileBytes(layout.symmetries())));
  return std::make_unique<MemoryStore>(layout, std::move(pool));
}

uint64_t MemoryStore::Bytes(const Layout& layout) {
  constexpr int kPointersPerTile = 8;  // In the tables, which keep their size, and the free list.
  return layout.PeakTiles() * (TileBytes(layout.symmetries()) + kPointersPerTile * sizeof(Row*));
}

MemoryStore::MemoryStore(const Layout& layout, Pages pool)
    : tile_side_(layout.tile_side()), pool_(std::move(pool)), untouched_(pool_.as<Row>()) {}

absl::Status MemoryStore::Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) {
  const std::vector<Row*> tiles = Open(slice, use);
  work(tiles);
  if (use == Use::kTake) {
    const std::lock_guard lock(mutex_);
    freed_.insert(freed_.end(), tiles.begin(), tiles.end());
  }
  return absl::OkStatus();
}

std::vector<Row*> MemoryStore::Open(const Slice& slice, Use use) {
  const Block& block = slice.block;
  const bool band = slice.axis == Axis::kBand;
  const size_t first = static_cast<size_t>(slice.index) * (band ? block.strips : 1);
  const size_t stride = band ? 1 : block.strips;
  std::vector<Row*> tiles(slice.tiles());

  const std::lock_guard lock(mutex_);
  Table& table = tables_[block.ply % 2][block.a];
  if (std::exchange(table.ply, block.ply) != block.ply) table.tiles.resize(block.tiles());
  for (size_t i = 0; i < tiles.size(); ++i) {
    Row*& tile = table.tiles[first + i * stride];
    if (use == Use::kCreate) tile = NewTile();
    tiles[i] = tile;
  }
  return tiles;
}

Row* MemoryStore::NewTile() {
  if (freed_.empty()) return std::exchange(untouched_, untouched_ + tile_side_);
  Row* tile = freed_.back();
  freed_.pop_back();
  return tile;
}

}  // namespace noughts::internal
