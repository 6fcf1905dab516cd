#include "noughts/sweep/memory_store.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

// Of a slice's i-th tile, among those of its block.
size_t PlaceOf(const Slice& slice, size_t i) {
  const size_t strips = slice.block.strips;
  return slice.axis == Axis::kBand ? slice.index * strips + i : i * strips + slice.index;
}

}  // namespace

absl::StatusOr<std::unique_ptr<MemoryStore>> MemoryStore::Create(const SweepSizes& sizes) {
  NOUGHTS_ASSIGN_OR_RETURN(Pages pages, Pages::Reserve(sizes.peak_tiles * sizes.tile_bytes()));
  return std::make_unique<MemoryStore>(sizes, std::move(pages));
}

uint64_t MemoryStore::Bytes(const SweepSizes& sizes) {
  constexpr int kPointersPerTile = 8;  // In the tables of two plies, and the free list.
  return sizes.peak_tiles * (sizes.tile_bytes() + kPointersPerTile * sizeof(Row*));
}

absl::Status MemoryStore::Make(const PlyWork& work) {
  if (work.opens_sweep) {
    pool_.FreeAll();
    tables_.clear();
  }
  // A chain's hooks are stages of their own, so that other threads go on to other chains.
  const int first_pass = work.hooks ? 1 : 0;
  std::vector<Chain> chains;
  for (const std::vector<Pass>& passes : work.chains) {
    Chain& chain = chains.emplace_back(first_pass, 1);
    for (const Pass& pass : passes) chain.push_back(pass.block.slices(pass.axis));
    if (work.hooks) chain.push_back(1);
  }
  NOUGHTS_RETURN_IF_ERROR(RunChains(chains, work.threads, [&](int worker, TaskId task) {
    task.stage -= first_pass;
    if (!work.hooks || (task.stage >= 0 && task.stage < std::ssize(work.chains[task.chain])))
      return work.run(worker, task);
    (task.stage < 0 ? work.hooks->open : work.hooks->close)(task.chain);
    return absl::OkStatus();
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

std::vector<Row*> MemoryStore::LocateNext(Slice slice) {
  ++slice.index;
  const std::lock_guard lock(mutex_);
  const auto entry = tables_.find(KeyOfStrip(slice.block, 0));
  if (entry == tables_.end() || slice.index >= slice.block.slices(slice.axis)) return {};
  std::vector<Row*> tiles(slice.tiles());
  for (size_t i = 0; i < tiles.size(); ++i) tiles[i] = entry->second.tiles[PlaceOf(slice, i)];
  return tiles;
}

void MemoryStore::Drop(const Block& block) {
  pool_.Free(tables_.at(KeyOfStrip(block, 0)).tiles, TilePool::Term::kLong);
  tables_.erase(KeyOfStrip(block, 0));
}

absl::StatusOr<std::vector<Row*>> MemoryStore::Open(const Slice& slice, Use use) {
  const Block& block = slice.block;
  const bool band = slice.axis == Axis::kBand;

  // A strip that is made whole is finished.
  const TilePool::Term term = band ? TilePool::Term::kShort : TilePool::Term::kLong;
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Row*> tiles,
                           pool_.Take(use == Use::kCreate ? slice.tiles() : 0, term));
  tiles.resize(slice.tiles());
  const std::lock_guard lock(mutex_);
  const auto entry = tables_.try_emplace(KeyOfStrip(block, 0)).first;
  Table& table = entry->second;
  table.tiles.resize(block.tiles());
  for (size_t i = 0; i < tiles.size(); ++i) {
    Row*& tile = table.tiles[PlaceOf(slice, i)];
    if (use == Use::kCreate) tile = tiles[i];
    tiles[i] = tile;
  }
  if (use == Use::kTake) table.taken += tiles.size();
  if (table.taken == block.tiles()) tables_.erase(entry);
  return tiles;
}

}  // namespace noughts::internal
