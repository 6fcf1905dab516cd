#include "noughts/sweep/memory_store.h"

#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/sweep/schedule.h"

namespace noughts::internal {

absl::StatusOr<std::unique_ptr<MemoryStore>> MemoryStore::Create(const Layout& layout) {
  NOUGHTS_ASSIGN_OR_RETURN(Pages pages,
                           Pages::Reserve(layout.PeakTiles() * TileBytes(layout.symmetries())));
  return std::make_unique<MemoryStore>(layout, std::move(pages));
}

uint64_t MemoryStore::Bytes(const Layout& layout) {
  constexpr int kPointersPerTile = 8;  // In the tables, which keep their size, and the free list.
  return layout.PeakTiles() * (TileBytes(layout.symmetries()) + kPointersPerTile * sizeof(Row*));
}

absl::Status MemoryStore::Make(const PlyWork& work) {
  if (work.opens_sweep) pool_.FreeAll();
  std::vector<Chain> chains;
  for (const std::vector<Pass>& passes : work.chains) {
    Chain& chain = chains.emplace_back();
    for (const Pass& pass : passes) chain.push_back(pass.block.slices(pass.axis));
  }
  NOUGHTS_RETURN_IF_ERROR(RunChains(chains, work.threads, [&](int worker, TaskId task) {
    return work.run(worker, work.chains[task.chain][task.stage], task.index);
  }));
  for (const std::vector<Pass>& passes : work.chains) {
    for (const Pass& pass : passes) {
      if (pass.axis == Axis::kBand) continue;
      NOUGHTS_RETURN_IF_ERROR(work.finished(pass.block, 0, pass.block.strips));
    }
  }
  return absl::OkStatus();
}

absl::Status MemoryStore::Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Row*> tiles, Open(slice, use));
  work(tiles);
  if (use == Use::kTake) pool_.Free(tiles);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Row*>> MemoryStore::Open(const Slice& slice, Use use) {
  const Block& block = slice.block;
  const bool band = slice.axis == Axis::kBand;
  const size_t first = static_cast<size_t>(slice.index) * (band ? block.strips : 1);
  const size_t stride = band ? 1 : block.strips;

  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Row*> tiles,
                           pool_.Take(use == Use::kCreate ? slice.tiles() : 0));
  tiles.resize(slice.tiles());
  const std::lock_guard lock(mutex_);
  Table& table = tables_[block.ply % 2][block.a];
  if (std::exchange(table.ply, block.ply) != block.ply) table.tiles.resize(block.tiles());
  for (size_t i = 0; i < tiles.size(); ++i) {
    Row*& tile = table.tiles[first + i * stride];
    if (use == Use::kCreate) tile = tiles[i];
    tiles[i] = tile;
  }
  return tiles;
}

}  // namespace noughts::internal
