#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "noughts/jobs/checkpoint.h"
#include "noughts/jobs/strip_store.h"
#include "noughts/jobs/tile_file.h"
#include "noughts/jobs/work_folder.h"

namespace noughts::internal {

// Reads one ply from the files of a checkpoint, and writes the next to a file of this rank's own.
class DiskStripStore : public StripStore {
 public:
  // `durable` files are on the disk itself by the end of their ply. The first `quick_bytes` of each
  // are packed quickly.
  DiskStripStore(const WorkFolder& folder, int rank, TileCoders& coders, bool durable,
                 uint64_t quick_bytes)
      : folder_(folder),
        rank_(rank),
        coders_(coders),
        durable_(durable),
        quick_bytes_(quick_bytes) {}

  // The sources list at least the strips that this rank will read, and last until the ply ends.
  absl::Status BeginPly(std::span<const SavedPly* const> sources, uint64_t id);
  // Gives this rank's part of the new ply.
  absl::StatusOr<SavedPly> EndPly();

  absl::Status Put(const Slice& strip, std::vector<Row*> tiles, TilePool& pool) override;
  absl::StatusOr<std::vector<Row*>> Take(const Slice& strip, TilePool& pool) override;
  absl::StatusOr<std::vector<Row*>> Copy(const Slice& strip, TilePool& pool) override {
    return Take(strip, pool);
  }
  absl::Status Peek(const Slice& strip, TilePool& pool,
                    absl::FunctionRef<void(Tiles)> work) override;
  void Expect(const Slice& strip) override;
  void Settle() override;

 private:
  struct Source {
    uint64_t id;  // Of its ply.
    const SavedStrip* strip;
  };

  absl::StatusOr<const TileFile*> FileOf(const Source& source);

  const WorkFolder& folder_;
  const int rank_;
  TileCoders& coders_;
  const bool durable_;
  const uint64_t quick_bytes_;
  absl::flat_hash_map<uint64_t, Source> sources_;
  std::unique_ptr<TileFile> file_;
  std::future<void> closing_;

  std::mutex mutex_;  // Guards all below.
  std::map<std::pair<uint64_t, uint64_t>, std::unique_ptr<TileFile>>
      source_files_;  // By ID and rank.
  SavedPly made_;
};

}  // namespace noughts::internal
