#include "noughts/jobs/tile_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/jobs/frames.h"

namespace noughts::internal {

std::string FrameBuffers::Take() {
  const std::lock_guard lock(mutex_);
  if (spare_.empty()) return "";
  std::string buffer = std::move(spare_.back());
  spare_.pop_back();
  return buffer;
}

void FrameBuffers::Return(std::string buffer) {
  const std::lock_guard lock(mutex_);
  spare_.push_back(std::move(buffer));
}

absl::Status CannotWrite(const std::string& path, const absl::Status& error) {
  if (error.ok()) return error;
  return absl::UnavailableError(
      absl::StrCat("cannot write ", path, ": ", error.message(),
                   "; mend that, and the same command goes on from the last finished ply"));
}

absl::StatusOr<std::unique_ptr<TileFile>> TileFile::Open(const std::string& path, Mode mode,
                                                         uint64_t id, size_t tile_bytes,
                                                         FrameBuffers& buffers) {
  std::unique_ptr<TileFile> tiles(new TileFile(path, mode, id, tile_bytes, buffers));
  absl::StatusOr<File> file =
      File::Open(path, mode == Mode::kRead ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL);
  if (!file.ok()) {
    return mode == Mode::kRead ? tiles->CannotRead(file.status())
                               : CannotWrite(path, file.status());
  }
  if (mode == Mode::kScratch) unlink(path.c_str());
  tiles->file_ = *std::move(file);
  return tiles;
}

absl::StatusOr<Extent> TileFile::Append(uint64_t key, Tiles tiles) {
  const std::vector<void*> pieces(tiles.begin(), tiles.end());
  std::string buffer = buffers_.Take();
  const std::string_view frame = PackFrame({pieces, tile_bytes_}, TagOf(key), buffer);
  const Extent extent = {size_.fetch_add(frame.size()), frame.size()};
  NOUGHTS_RETURN_IF_ERROR(CannotWrite(path_, file_.WriteAt(extent.offset, frame)));
  buffers_.Return(std::move(buffer));
  return extent;
}

absl::Status TileFile::Read(uint64_t key, Extent extent, Tiles tiles) const {
  const std::vector<void*> pieces(tiles.begin(), tiles.end());
  std::string buffer = buffers_.Take();
  buffer.resize(std::max(buffer.size(), FrameBound(tiles.size() * tile_bytes_)));
  const size_t bytes = std::min<uint64_t>(extent.bytes, buffer.size());
  absl::Status status = file_.ReadAt(extent.offset, buffer.data(), bytes);
  if (status.ok()) status = UnpackFrame({buffer.data(), bytes}, TagOf(key), {pieces, tile_bytes_});
  buffers_.Return(std::move(buffer));
  return status.ok() ? status : CannotRead(status);
}

void TileFile::StartReading([[maybe_unused]] Extent extent) const {
#ifdef __linux__
  posix_fadvise(file_.descriptor(), static_cast<off_t>(extent.offset),
                static_cast<off_t>(extent.bytes), POSIX_FADV_WILLNEED);
#endif
}

void TileFile::StartWriting() const {
#ifdef __linux__
  sync_file_range(file_.descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

absl::Status TileFile::Sync() const { return CannotWrite(path_, file_.Sync()); }

// docs/checkpoint-format.md gives this.
uint32_t TileFile::TagOf(uint64_t key) const {
  return static_cast<uint32_t>((id_ ^ key) * 0x9E3779B97F4A7C15 >> 32);
}

absl::Status TileFile::CannotRead(const absl::Status& error) const {
  const bool lost = absl::IsDataLoss(error) && mode_ != Mode::kScratch;
  return absl::DataLossError(
      absl::StrCat("cannot read ", path_, ": ", error.message(),
                   lost ? "; remove it, and the same command starts that sweep again"
                        : "; the same command goes on from the last finished ply"));
}

}  // namespace noughts::internal
