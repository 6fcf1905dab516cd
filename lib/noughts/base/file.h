#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace noughts::internal {

// An open file, which it closes. Its errors say only what the system said; callers add the name.
class File {
 public:
  // `flags` are those of open().
  static absl::StatusOr<File> Open(const std::string& path, int flags);

  // Another descriptor for one that is open, with the same position.
  static absl::StatusOr<File> Share(int descriptor);

  File() = default;
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  int descriptor() const { return descriptor_; }

  // Threads may call these at once. Reading past the end is DataLoss.
  absl::Status WriteAt(uint64_t offset, std::string_view bytes) const;
  absl::Status ReadAt(uint64_t offset, void* bytes, size_t count) const;

  // At its own position, as a pipe needs.
  absl::Status Write(std::string_view bytes) const;

  absl::StatusOr<uint64_t> Size() const;
  absl::Status Resize(uint64_t bytes) const;
  absl::Status Sync() const;

 private:
  int descriptor_ = -1;
};

// The status for errno.
absl::Status SystemError();

}  // namespace noughts::internal
