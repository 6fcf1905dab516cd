#include "noughts/jobs/tile_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {

namespace {

// Files' numbers are consecutive and keys are small, so the two are kept apart.
constexpr uint64_t TagOfFrame(uint64_t id, uint64_t key) { return std::rotl(id, 44) ^ key; }

}  // namespace

absl::Status CannotWrite(const std::string& path, const absl::Status& error) {
  if (error.ok()) return error;
  return absl::UnavailableError(
      absl::StrCat("cannot write ", path, ": ", error.message(),
                   "; mend that, and the same command goes on from the last finished ply"));
}

absl::StatusOr<std::unique_ptr<TileFile>> TileFile::Open(const std::string& path, Mode mode,
                                                         uint64_t id, TileCoders& coders) {
  std::unique_ptr<TileFile> tiles(new TileFile(path, mode, id, coders));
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

absl::StatusOr<Extent> TileFile::Append(uint64_t key, Tiles tiles, Packing packing) {
  return coders_.With([&](TileCoder& coder) -> absl::StatusOr<Extent> {
    const std::string_view frame = coder.Pack(TagOfFrame(id_, key), tiles, packing);
    const Extent extent = {size_.fetch_add(frame.size()), frame.size()};
    NOUGHTS_RETURN_IF_ERROR(CannotWrite(path_, file_.WriteAt(extent.offset, frame)));
    return extent;
  });
}

absl::Status TileFile::Read(uint64_t key, Extent extent, Tiles tiles) const {
  const absl::Status status = coders_.With([&](TileCoder& coder) {
    char* frame = coder.Buffer(extent.bytes);
    if (frame == nullptr) return absl::DataLossError("it is damaged");
    NOUGHTS_RETURN_IF_ERROR(file_.ReadAt(extent.offset, frame, extent.bytes));
    return coder.Unpack({frame, extent.bytes}, TagOfFrame(id_, key), tiles);
  });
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

absl::Status TileFile::CannotRead(const absl::Status& error) const {
  const bool lost = absl::IsDataLoss(error) && mode_ != Mode::kScratch;
  return absl::DataLossError(
      absl::StrCat("cannot read ", path_, ": ", error.message(),
                   lost ? "; remove it, and the same command starts that sweep again"
                        : "; the same command goes on from the last finished ply"));
}

}  // namespace noughts::internal
