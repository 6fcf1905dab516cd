#ifndef NOUGHTS_JOBS_DISK_STRIP_STORE_H_
#define NOUGHTS_JOBS_DISK_STRIP_STORE_H_

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "noughts/jobs/checkpoint.h"
#include "noughts/jobs/strip_store.h"
#include "noughts/jobs/tile_file.h"
#include "noughts/jobs/work_folder.h"

namespace noughts::internal {

// Reads one ply from the files of a checkpoint, and writes the next to a file of this rank's own.
class DiskStripStore : public StripStore {
 public:
  // `durable` files are on the disk itself by the end of their ply.
  DiskStripStore(const WorkFolder& folder, int rank, TileCoders& coders, bool durable)
      : folder_(folder), rank_(rank), coders_(coders), durable_(durable) {}

  // `source` lists at least the strips that this rank will take.
  absl::Status BeginPly(const SavedPly& source, uint64_t id);
  // Gives this rank's part of the new ply.
  absl::StatusOr<SavedPly> EndPly();

  absl::Status Put(const Slice& strip, std::vector<Row*> tiles, TilePool& pool) override;
  absl::StatusOr<std::vector<Row*>> Take(const Slice& strip, TilePool& pool) override;
  void Expect(const Slice& strip) override;
  void Settle() override;

 private:
  absl::StatusOr<const TileFile*> SourceFile(uint64_t rank);

  const WorkFolder& folder_;
  const int rank_;
  TileCoders& coders_;
  const bool durable_;
  uint64_t source_id_ = 0;
  std::map<uint64_t, SavedStrip> sources_;
  std::unique_ptr<TileFile> file_;
  std::future<void> closing_;

  std::mutex mutex_;  // Guards all below.
  std::map<uint64_t, std::unique_ptr<TileFile>> source_files_;
  SavedPly made_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_JOBS_DISK_STRIP_STORE_H_
