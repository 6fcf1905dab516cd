#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "noughts/base/new_file.h"

namespace noughts::internal {

// The file that --out names. It is opened before the work, so that a bad name is refused at once.
class OutputFile {
 public:
  // `what` is for errors, as in "the page".
  static absl::StatusOr<OutputFile> Open(const std::string& path, const std::string& what);

  // If this succeeds, the text is on the disk.
  absl::Status Write(std::string_view text);

 private:
  OutputFile(NewFile file, std::string failure)
      : file_(std::move(file)), failure_(std::move(failure)) {}

  NewFile file_;
  std::string failure_;
};

}  // namespace noughts::internal
