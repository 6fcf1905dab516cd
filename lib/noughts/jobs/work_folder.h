#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/base/file.h"
#include "noughts/jobs/checkpoint.h"

namespace noughts::internal {

// The files of a job in its --work-dir. No file with any other name is ever touched.
class WorkFolder {
 public:
  explicit WorkFolder(std::string path) : path_(std::move(path)) {}
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  std::string PlyPath(uint64_t id, uint64_t rank) const;
  std::string ScratchPath(uint64_t id, uint64_t rank) const;
  std::string TablePath(uint64_t id) const;
  std::string ResultPath() const;  // This one stays when the job ends.

  // Whether a job may overwrite or remove the file at a path that has no links in it.
  bool Reserves(const std::filesystem::path& file) const;

  // What is free, and what a job here already holds. The folder need not exist.
  uint64_t Room() const;

  // Makes the folder if need be, and keeps other jobs out for as long as this lasts. Only the rank
  // that has claimed it may use the calls that change it.
  absl::Status Claim();
  bool IsClaimed() const;

  // Nothing if there is none.
  absl::StatusOr<std::optional<Checkpoint>> Load() const;
  absl::Status Save(const Checkpoint& checkpoint, bool durable) const;

  // Removes the job's files, but for those that `kept` needs.
  void Tidy(const Checkpoint* kept) const;

  // The error for a checkpoint that cannot be trusted.
  absl::Status Unusable(const std::string& reason) const;

 private:
  std::string PathOf(const std::string& name) const;

  const std::string path_;
  std::optional<File> lock_;
};

}  // namespace noughts::internal
