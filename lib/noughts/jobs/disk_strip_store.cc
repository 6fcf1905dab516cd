#include "noughts/jobs/disk_strip_store.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status DiskStripStore::BeginPly(const SavedPly& source, uint64_t id) {
  // The last sources have been removed by now, and closing them is what takes the time.
  closing_ = std::async(std::launch::async | std::launch::deferred,
                        [files = std::exchange(source_files_, {})]() mutable { files.clear(); });
  source_id_ = source.id;
  sources_.clear();
  for (const SavedStrip& strip : source.strips) sources_[strip.key] = strip;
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
  NOUGHTS_ASSIGN_OR_RETURN(const Extent extent, file_->Append(key, tiles));
  pool.Free(tiles);
  const std::lock_guard lock(mutex_);
  made_.strips.push_back({key, static_cast<uint64_t>(rank_), extent.offset, extent.bytes});
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Row*>> DiskStripStore::Take(const Slice& strip, TilePool& pool) {
  const auto found = sources_.find(KeyOfStrip(strip.block, strip.index));
  if (found == sources_.end()) return folder_.Unusable("it lacks a strip");
  const SavedStrip& saved = found->second;
  NOUGHTS_ASSIGN_OR_RETURN(const TileFile* file, SourceFile(saved.rank));
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Row*> tiles, pool.Take(strip.tiles()));
  NOUGHTS_RETURN_IF_ERROR(file->Read(saved.key, {saved.offset, saved.bytes}, tiles));
  return tiles;
}

void DiskStripStore::Expect(const Slice& strip) {
  const auto found = sources_.find(KeyOfStrip(strip.block, strip.index));
  if (found == sources_.end()) return;
  if (const auto file = SourceFile(found->second.rank); file.ok())
    (*file)->StartReading({found->second.offset, found->second.bytes});
}

void DiskStripStore::Settle() {
  if (durable_) file_->StartWriting();
}

absl::StatusOr<const TileFile*> DiskStripStore::SourceFile(uint64_t rank) {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<TileFile>& file = source_files_[rank];
  if (file == nullptr) {
    NOUGHTS_ASSIGN_OR_RETURN(file, TileFile::Open(folder_.PlyPath(source_id_, rank),
                                                  TileFile::Mode::kRead, source_id_, coders_));
  }
  return file.get();
}

}  // namespace noughts::internal
