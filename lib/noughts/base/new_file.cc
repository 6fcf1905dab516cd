#include "noughts/base/new_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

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

}  // namespace

absl::StatusOr<NewFile> NewFile::Create(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status old = std::filesystem::status(path, error);
  if (path.empty() || (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old))) {
    return absl::InvalidArgumentError("that is not a file's name");
  }
  if (error == std::errc::filename_too_long) return absl::InvalidArgumentError(error.message());
#ifdef O_TMPFILE
  if (absl::StatusOr<File> file = File::Open(FolderOf(path), O_TMPFILE | O_RDWR);
      file.ok() && access(LinkTo(*file).c_str(), F_OK) == 0) {
    return NewFile(path, *std::move(file), false);
  }
#endif
  NOUGHTS_ASSIGN_OR_RETURN(File file, File::Open(TemporaryName(path), O_CREAT | O_TRUNC | O_RDWR));
  return NewFile(path, std::move(file), true);
}

NewFile::NewFile(std::string path, File file, bool named)
    : path_(std::move(path)), file_(std::move(file)), named_(named) {}

NewFile::NewFile(NewFile&& other) noexcept
    : path_(std::move(other.path_)),
      file_(std::move(other.file_)),
      named_(std::exchange(other.named_, false)) {}

NewFile::~NewFile() {
  if (named_) std::remove(TemporaryName(path_).c_str());
}

absl::Status NewFile::Commit() {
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
