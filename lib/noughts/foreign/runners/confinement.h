// Keeps users' code from changing their files. It runs on a temporary copy of its folder, and the
// kernel lets it write nowhere else.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "noughts/foreign/conventions/facts.h"
#include "noughts/foreign/runners/scratch.h"

namespace noughts::internal {

// False where the system has neither Landlock nor bubblewrap. The copy is then the only protection.
bool KernelConfines();

class Confinement {
 public:
  // `folder` is canonical, and the copy gets `extras` as if they lay in it. If `unconfined`, the
  // code runs in `folder` itself, with all its owner's rights.
  static absl::StatusOr<std::shared_ptr<const Confinement>> Create(
      const std::filesystem::path& folder, const std::vector<std::filesystem::path>& extras,
      bool unconfined);

  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement();

  // The temporary folder, which holds the copy too.
  const ScratchFolder& scratch() const { return *scratch_; }
  // Where the code runs.
  const std::filesystem::path& folder() const { return folder_; }

  // What must come before the code's command.
  const Names& wrapper() const { return wrapper_; }
  // For the new process, before it starts that command. It makes only system calls.
  bool Enter() const;

  // The text, with the owner's paths in place of the copy's.
  std::string WithOwnersPaths(absl::string_view text) const;
  // If an error of the code's is a write that the kernel refused, the message for the user.
  std::optional<std::string> ExplainRefusedWrite(absl::string_view error) const;

 private:
  Confinement() = default;

  std::unique_ptr<ScratchFolder> scratch_;
  std::string copy_root_;  // Each of the owner's paths has its copy under this one, if it is set.
  std::filesystem::path folder_;
  Names wrapper_;
  int ruleset_ = -1;
};

}  // namespace noughts::internal
