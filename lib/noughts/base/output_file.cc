#include "noughts/base/output_file.h"

#include "absl/strings/str_cat.h"

namespace noughts::internal {

absl::StatusOr<OutputFile> OutputFile::Open(const std::string& path, const std::string& what) {
  std::string failure = absl::StrCat("cannot write ", what, " '", path, "': ");
  absl::StatusOr<NewFile> file = NewFile::Create(path);
  if (!file.ok()) return absl::InvalidArgumentError(absl::StrCat(failure, file.status().message()));
  return OutputFile(*std::move(file), std::move(failure));
}

absl::Status OutputFile::Write(std::string_view text) {
  absl::Status written = file_.file().WriteAt(0, text);
  if (written.ok()) written = file_.Commit();
  return written.ok() ? written : absl::DataLossError(absl::StrCat(failure_, written.message()));
}

}  // namespace noughts::internal
