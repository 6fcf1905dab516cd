#include "noughts/jobs/disk_strip_store.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status DiskStripStore::BeginPly(std::span<const SavedPly* const> sources, uint64_t id) {
  // The last sources have been removed by now, and closing them is what takes the time.
  closing_ = std::async(std::launch::async | std::launch::deferred,
                        [files = std::exchange(source_files_, {})]() mutable { files.clear(); });
  sources_.clear();
  for (const SavedPly* ply : sources) {
    for (const SavedStrip& strip : ply->strips) sources_[strip.key] = {ply->id, &strip};
  }
  made_ = {id, {}};
  NOUGHTS_ASSIGN_OR_RETURN(
      file_, TileFile::Open(folder_.PlyPath(id, rank_), TileFile::Mode::kWrite, id, coders_));
  return absl::OkStatus();
}

absl::StatusOr<SavedPly> DiskStripStore::EndPly() {
  if (durable_) NOUGHTS_RETURN_IF_ERROR(file_->Sync());
  file_.reset();
  return std::move(made_);
}

absl::Status DiskStripStore::Put(const Slice& strip, std::vector<Row*> tiles, TilePool& pool) {
  const uint64_t key = KeyOfStrip(strip.block, strip.index);
  const Packing packing = file_->size() < quick_bytes_ ? Packing::kQuick : Packing::kSmall;
  NOUGHTS_ASSIGN_OR_RETURN(const Extent extent, file_->Append(key, tiles, packing));
  pool.Free(tiles);
  const std::lock_guard lock(mutex_);
  made_.strips.push_back({key, static_cast<uint64_t>(rank_), extent.offset, extent.bytes});
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Row*>> DiskStripStore::Take(const Slice& strip, TilePool& pool) {
  const auto found = sources_.find(KeyOfStrip(strip.block, strip.index));
  if (found == sources_.end()) return folder_.Unusable("it lacks a strip");
  const SavedStrip& saved = *found->second.strip;
  NOUGHTS_ASSIGN_OR_RETURN(const TileFile* file, FileOf(found->second));
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Row*> tiles, pool.Take(strip.tiles()));
  NOUGHTS_RETURN_IF_ERROR(file->Read(saved.key, {saved.offset, saved.bytes}, tiles));
  return tiles;
}

absl::Status DiskStripStore::Peek(const Slice& strip, TilePool& pool,
                                  absl::FunctionRef<void(Tiles)> work) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Row*> tiles, Take(strip, pool));
  work(tiles);
  pool.Free(tiles);
  return absl::OkStatus();
}

void DiskStripStore::Expect(const Slice& strip) {
  const auto found = sources_.find(KeyOfStrip(strip.block, strip.index));
  if (found == sources_.end()) return;
  if (const auto file = FileOf(found->second); file.ok())
    (*file)->StartReading({found->second.strip->offset, found->second.strip->bytes});
}

void DiskStripStore::Settle() {
  if (durable_) file_->StartWriting();
}

absl::StatusOr<const TileFile*> DiskStripStore::FileOf(const Source& source) {
  const uint64_t rank = source.strip->rank;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<TileFile>& file = source_files_[{source.id, rank}];
  if (file == nullptr) {
    NOUGHTS_ASSIGN_OR_RETURN(file, TileFile::Open(folder_.PlyPath(source.id, rank),
                                                  TileFile::Mode::kRead, source.id, coders_));
  }
  return file.get();
}

}  // namespace noughts::internal
