#include "noughts/base/new_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

std::string TemporaryName(const std::string& path) {
  return absl::StrCat(path, ".", getpid(), ".part");
}

std::string LinkTo(const File& file) { return absl::StrCat("/proc/self/fd/", file.descriptor()); }

std::string FolderOf(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder.string();
}

// The descriptor of ours that a path such as /proc/123/fd/1 names, or -1.
int DescriptorAt(const std::filesystem::path& path) {
  int descriptor = -1;
  const bool ours = path.parent_path() == absl::StrCat("/proc/", getpid(), "/fd");
  return ours && absl::SimpleAtoi(path.filename().string(), &descriptor) ? descriptor : -1;
}

void KeepModeOf(const std::string& path, const File& file) {
  struct stat old{};
  if (stat(path.c_str(), &old) != 0) return;
  // Only some users may give a file away, and not every file system has modes.
  std::ignore = fchown(file.descriptor(), old.st_uid, old.st_gid);
  std::ignore = fchmod(file.descriptor(), old.st_mode & ACCESSPERMS);
}

absl::Status CopyAll(const File& from, const File& to) {
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t size, from.Size());
  std::string piece;
  for (uint64_t at = 0; at < size; at += piece.size()) {
    piece.resize(std::min<uint64_t>(size - at, 1 << 16));
    NOUGHTS_RETURN_IF_ERROR(from.ReadAt(at, piece.data(), piece.size()));
    NOUGHTS_RETURN_IF_ERROR(to.Write(piece));
  }
  // A pipe cannot be synced.
  return fsync(to.descriptor()) == 0 || errno == EINVAL || errno == EROFS ? absl::OkStatus()
                                                                          : SystemError();
}

}  // namespace

std::filesystem::path FollowLinks(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  std::filesystem::path at = std::filesystem::absolute(path, error);
  for (int links = 0; links < kMostLinks; ++links) {
    at = std::filesystem::weakly_canonical(at.parent_path(), error) / at.filename();
    if (DescriptorAt(at) >= 0 || !std::filesystem::is_symlink(at, error)) break;
    at = at.parent_path() / std::filesystem::read_symlink(at, error);
  }
  return at;
}

absl::StatusOr<NewFile> NewFile::Create(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status old = std::filesystem::status(path, error);
  if (path.empty() || path.ends_with('/') || std::filesystem::is_directory(old))
    return absl::InvalidArgumentError("that is not a file's name");
  if (error && old.type() != std::filesystem::file_type::not_found)
    return absl::InvalidArgumentError(error.message());

  std::string target = FollowLinks(path);
  std::optional<File> stream;
  if (const int descriptor = DescriptorAt(target); descriptor >= 0) {
    NOUGHTS_ASSIGN_OR_RETURN(stream, File::Share(descriptor));
  } else if (std::filesystem::is_other(old)) {
    NOUGHTS_ASSIGN_OR_RETURN(stream, File::Open(target, O_WRONLY));
  }
  if (stream) target = std::filesystem::temp_directory_path(error) / "noughts";

  absl::StatusOr<File> file = absl::UnimplementedError("");
#ifdef O_TMPFILE
  file = File::Open(FolderOf(target), O_TMPFILE | O_RDWR);
#endif
  const bool named = !file.ok() || access(LinkTo(*file).c_str(), F_OK) != 0;
  if (named) file = File::Open(TemporaryName(target), O_CREAT | O_TRUNC | O_RDWR | O_NOFOLLOW);
  NOUGHTS_RETURN_IF_ERROR(file.status());
  if (!stream) KeepModeOf(target, *file);
  return NewFile(target, *std::move(file), named, std::move(stream));
}

NewFile::NewFile(std::string path, File file, bool named, std::optional<File> stream)
    : path_(std::move(path)), file_(std::move(file)), named_(named), stream_(std::move(stream)) {}

NewFile::NewFile(NewFile&& other) noexcept
    : path_(std::move(other.path_)),
      file_(std::move(other.file_)),
      named_(std::exchange(other.named_, false)),
      stream_(std::move(other.stream_)) {}

NewFile::~NewFile() {
  if (named_) std::remove(TemporaryName(path_).c_str());
}

bool NewFile::CommitOther(const File& other, const std::string& other_path) const {
  if (stream_) return false;
  KeepModeOf(path_, other);
  return std::rename(other_path.c_str(), path_.c_str()) == 0;
}

absl::Status NewFile::Commit() {
  if (stream_) return CopyAll(file_, *stream_);
  NOUGHTS_RETURN_IF_ERROR(file_.Sync());
  const std::string temporary = TemporaryName(path_);
  if (!named_) {
    std::remove(temporary.c_str());
    named_ = linkat(AT_FDCWD, LinkTo(file_).c_str(), AT_FDCWD, temporary.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
  }
  if (!named_ || std::rename(temporary.c_str(), path_.c_str()) != 0) return SystemError();
  named_ = false;
  // Not every file system can sync a folder, and the file is whole either way.
  if (const absl::StatusOr<File> folder = File::Open(FolderOf(path_), O_RDONLY); folder.ok())
    folder->Sync().IgnoreError();
  return absl::OkStatus();
}

}  // namespace noughts::internal
