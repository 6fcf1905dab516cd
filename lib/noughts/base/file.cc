#include "noughts/base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace noughts::internal {

absl::Status SystemError() {
  const int error = errno;
  return {error == ENOENT ? absl::StatusCode::kNotFound : absl::StatusCode::kUnavailable,
          std::generic_category().message(error)};
}

absl::StatusOr<File> File::Open(const std::string& path, int flags) {
  File file;
  file.descriptor_ = open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (file.descriptor_ < 0) return SystemError();
  return file;
}

absl::StatusOr<File> File::Share(int descriptor) {
  File file;
  file.descriptor_ = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (file.descriptor_ < 0) return SystemError();
  return file;
}

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status File::WriteAt(uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t done =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) return SystemError();
    bytes.remove_prefix(done);
    offset += done;
  }
  return absl::OkStatus();
}

absl::Status File::Write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t done = write(descriptor_, bytes.data(), bytes.size());
    if (done < 0 && errno != EINTR) return SystemError();
    if (done > 0) bytes.remove_prefix(done);
  }
  return absl::OkStatus();
}

absl::Status File::ReadAt(uint64_t offset, void* bytes, size_t count) const {
  for (size_t have = 0; have < count;) {
    const ssize_t done = pread(descriptor_, static_cast<char*>(bytes) + have, count - have,
                               static_cast<off_t>(offset + have));
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) return SystemError();
    if (done == 0) return absl::DataLossError("it is cut short");
    have += done;
  }
  return absl::OkStatus();
}

absl::StatusOr<uint64_t> File::Size() const {
  struct stat facts{};
  if (fstat(descriptor_, &facts) != 0) return SystemError();
  return facts.st_size;
}

absl::Status File::Resize(uint64_t bytes) const {
  return ftruncate(descriptor_, static_cast<off_t>(bytes)) == 0 ? absl::OkStatus() : SystemError();
}

absl::Status File::Sync() const {
  return fsync(descriptor_) == 0 ? absl::OkStatus() : SystemError();
}

}  // namespace noughts::internal
