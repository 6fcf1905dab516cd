#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/base/file.h"

namespace noughts::internal {

// A file that takes its name only when it is whole, so that a failure harms no older one. Where the
// file system allows, it has no name until then, and even a killed process leaves nothing behind.
// A symbolic link is followed, and an older file's mode is kept. A pipe, a device or /dev/stdout
// is not replaced, but gets a copy.
class NewFile {
 public:
  static absl::StatusOr<NewFile> Create(const std::string& path);

  NewFile(NewFile&& other) noexcept;
  NewFile& operator=(NewFile&&) = delete;
  ~NewFile();

  const File& file() const { return file_; }
  absl::Status Commit();

  // Gives the name to another file, which is whole, in place of this. False if that cannot be done,
  // as from another file system.
  bool CommitOther(const File& other, const std::string& other_path) const;

 private:
  NewFile(std::string path, File file, bool named, std::optional<File> stream);

  std::string path_;
  File file_;
  bool named_;                  // It has its temporary name.
  std::optional<File> stream_;  // What gets the copy.
};

// The absolute path that writing to `path` would reach. It need not exist.
std::filesystem::path FollowLinks(const std::string& path);

}  // namespace noughts::internal
