// Where adapters and compiled code are put, and where user code's writes go.
#ifndef NOUGHTS_VERIFY_RUNNERS_SCRATCH_H_
#define NOUGHTS_VERIFY_RUNNERS_SCRATCH_H_

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/verify/conventions/facts.h"

namespace noughts::internal {

// A new temporary folder, which lasts as long as this does.
class ScratchFolder {
 public:
  static absl::StatusOr<std::unique_ptr<ScratchFolder>> Create();

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  // User code sees each path of its owner's under this one. The folder of `file` is made in it.
  std::filesystem::path shadow() const { return path_ / "shadow"; }
  absl::StatusOr<std::filesystem::path> ShadowFolderOf(const std::filesystem::path& file) const;

  absl::Status Write(const std::string& name, std::string_view text) const;

  // Writes some files of runners/adapters into it.
  absl::Status WriteEmbedded(const Names& names) const;

 private:
  explicit ScratchFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// For code whose reads cannot be redirected: copies the data files beside and below `file` into its
// shadow folder, the nearest first, up to a limit. Gives the names of those that it left out.
Names CopyDataFiles(const std::filesystem::path& file, const std::filesystem::path& shadow_folder);

// A folder that every target shares, for what is built once. `build` fills it, the first time.
absl::StatusOr<std::filesystem::path> SharedFolder(
    const std::string& name, const std::function<absl::Status(const ScratchFolder&)>& build);

// Removes every scratch folder. For a signal handler.
void RemoveScratchFolders();

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_SCRATCH_H_
