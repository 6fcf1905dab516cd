// Where adapters and compiled code are put, and where user code's writes go.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace noughts::internal {

// A new temporary folder, which lasts as long as this does.
class ScratchFolder {
 public:
  static absl::StatusOr<std::unique_ptr<ScratchFolder>> Create();

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  absl::Status Write(const std::string& name, std::string_view text) const;

 private:
  explicit ScratchFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// The folder that holds the files of foreign/adapters, and what is built from them.
const absl::StatusOr<std::filesystem::path>& AdapterFolder();

// Removes every scratch folder. For a signal handler.
void RemoveScratchFolders();

}  // namespace noughts::internal
