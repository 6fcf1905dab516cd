#ifndef NOUGHTS_BASE_NEW_FILE_H_
#define NOUGHTS_BASE_NEW_FILE_H_

#include <string>

#include "absl/status/statusor.h"
#include "noughts/base/file.h"

namespace noughts::internal {

// A file that takes its name only when it is whole, so that a failure harms no older one. Where the
// file system allows, it has no name until then, and even a killed process leaves nothing behind.
class NewFile {
 public:
  static absl::StatusOr<NewFile> Create(const std::string& path);

  NewFile(NewFile&& other) noexcept;
  NewFile& operator=(NewFile&&) = delete;
  ~NewFile();

  const File& file() const { return file_; }
  absl::Status Commit();

 private:
  NewFile(std::string path, File file, bool named);

  std::string path_;
  File file_;
  bool named_;  // It has its temporary name.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_BASE_NEW_FILE_H_
