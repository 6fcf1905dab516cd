#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/base/file.h"
#include "noughts/jobs/tile_coder.h"

namespace noughts::internal {

// Where a frame lies in its file.
struct Extent {
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

// A file of frames of tiles, for any thread. Its errors name it, and say what to do.
//
// The system does the reading and writing beside the work: it is told what will be read next, and
// writes from its own cache.
class TileFile {
 public:
  enum class Mode : uint8_t {
    kRead,
    kWrite,
    kScratch,  // It loses its name at once, and so goes with the process.
  };

  // `id` goes into every tag, so that no other file's frame can pass for one of these.
  static absl::StatusOr<std::unique_ptr<TileFile>> Open(const std::string& path, Mode mode,
                                                        uint64_t id, TileCoders& coders);

  absl::StatusOr<Extent> Append(uint64_t key, Tiles tiles, Packing packing = Packing::kQuick);
  absl::Status Read(uint64_t key, Extent extent, Tiles tiles) const;

  uint64_t size() const { return size_; }

  void StartReading(Extent extent) const;
  void StartWriting() const;
  absl::Status Sync() const;

 private:
  TileFile(std::string path, Mode mode, uint64_t id, TileCoders& coders)
      : path_(std::move(path)), mode_(mode), id_(id), coders_(coders) {}

  absl::Status CannotRead(const absl::Status& error) const;

  const std::string path_;
  const Mode mode_;
  const uint64_t id_;
  TileCoders& coders_;
  File file_;
  std::atomic<uint64_t> size_ = 0;
};

// For a file in a work folder: what failed, and that the job can go on. OK stays OK.
absl::Status CannotWrite(const std::string& path, const absl::Status& error);

}  // namespace noughts::internal
