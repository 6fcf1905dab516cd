#include "noughts/jobs/work_folder.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/new_file.h"
#include "noughts/base/status_macros.h"
#include "noughts/jobs/tile_file.h"

namespace noughts::internal {
namespace {

constexpr const char* kLockName = "noughts.lock";
constexpr const char* kCheckpointName = "noughts.checkpoint";
constexpr const char* kResultName = "noughts.result";

std::string StemOf(uint64_t id) { return absl::StrFormat("noughts-%016x", id); }

// Whether it has a job's random number in its name.
bool IsNumbered(const std::filesystem::path& file) {
  std::string stem = "noughts-";
  for (int digit = 0; digit < 16; ++digit) stem += "[0-9a-f]";
  const auto fits = [&](const char* rest) {
    return fnmatch((stem + rest).c_str(), file.filename().c_str(), 0) == 0;
  };
  return std::ranges::any_of(std::array{"-[0-9]*.ply", "-[0-9]*.scratch", ".table", ".new"}, fits);
}

std::vector<std::filesystem::path> NumberedFiles(const std::string& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (IsNumbered(entry->path())) files.push_back(entry->path());
  }
  return files;
}

bool IsNamed(const File& file, const std::string& path) {
  struct stat open{};
  struct stat named{};
  return fstat(file.descriptor(), &open) == 0 && stat(path.c_str(), &named) == 0 &&
         open.st_ino == named.st_ino;
}

}  // namespace

WorkFolder::~WorkFolder() {
  // Ours is empty. Anything else of that name is the user's.
  if (lock_ && lock_->Size().value_or(1) == 0) std::remove(PathOf(kLockName).c_str());
}

std::string WorkFolder::PathOf(const std::string& name) const {
  return (std::filesystem::path(path_) / name).string();
}

std::string WorkFolder::PlyPath(uint64_t id, uint64_t rank) const {
  return PathOf(absl::StrCat(StemOf(id), "-", rank, ".ply"));
}

std::string WorkFolder::ScratchPath(uint64_t id, uint64_t rank) const {
  return PathOf(absl::StrCat(StemOf(id), "-", rank, ".scratch"));
}

std::string WorkFolder::TablePath(uint64_t id) const { return PathOf(StemOf(id) + ".table"); }

std::string WorkFolder::ResultPath() const { return PathOf(kResultName); }

bool WorkFolder::Reserves(const std::filesystem::path& file) const {
  const std::filesystem::path name = file.filename();
  return file.parent_path() == FollowLinks(PathOf(".")).parent_path() &&
         (IsNumbered(file) || name == kLockName || name == kCheckpointName || name == kResultName);
}

uint64_t WorkFolder::Room() const {
  std::error_code error;
  std::filesystem::path existing = std::filesystem::absolute(path_, error);
  while (!std::filesystem::exists(existing, error) && existing.has_relative_path())
    existing = existing.parent_path();
  uint64_t room = std::filesystem::space(existing, error).available;
  if (error) return UINT64_MAX;
  for (const std::filesystem::path& file : NumberedFiles(path_)) {
    if (const uint64_t bytes = std::filesystem::file_size(file, error); !error) room += bytes;
  }
  return room;
}

absl::Status WorkFolder::Claim() {
  const auto refuse = [&](absl::string_view reason) {
    return absl::FailedPreconditionError(absl::StrCat("cannot work in '", path_, "': ", reason));
  };
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) return refuse(error.message());

  // A job that is just ending may remove the file between its opening and its locking.
  while (!lock_) {
    absl::StatusOr<File> lock = File::Open(PathOf(kLockName), O_CREAT | O_RDWR | O_NOFOLLOW);
    if (!lock.ok()) return refuse(lock.status().message());
    if (flock(lock->descriptor(), LOCK_EX | LOCK_NB) != 0) {
      return refuse(errno == EWOULDBLOCK
                        ? "a running job is using it; wait for that, or choose another folder"
                        : absl::StrCat("it cannot be locked: ", SystemError().message()));
    }
    if (IsNamed(*lock, PathOf(kLockName))) lock_ = *std::move(lock);
  }
  return absl::OkStatus();
}

bool WorkFolder::IsClaimed() const {
  // An NFS client remembers that a name was missing until it checks the parent again. Opening a
  // folder makes it do so: see "Directory entry caching" and "Close-to-open" in nfs(5).
  std::error_code error;
  std::filesystem::path folder;
  for (const std::filesystem::path& part : std::filesystem::absolute(path_, error))
    File::Open(folder /= part, O_RDONLY | O_DIRECTORY).IgnoreError();
  return access(PathOf(kLockName).c_str(), F_OK) == 0;
}

absl::StatusOr<std::optional<Checkpoint>> WorkFolder::Load() const {
  constexpr uint64_t kLargestCheckpoint = uint64_t{1} << 30;
  const auto read = [&]() -> absl::StatusOr<Checkpoint> {
    NOUGHTS_ASSIGN_OR_RETURN(const File file,
                             File::Open(PathOf(kCheckpointName), O_RDONLY | O_NONBLOCK));
    NOUGHTS_ASSIGN_OR_RETURN(const uint64_t size, file.Size());
    std::string bytes(std::min(size, kLargestCheckpoint), '\0');
    NOUGHTS_RETURN_IF_ERROR(file.ReadAt(0, bytes.data(), bytes.size()));
    return Checkpoint::FromBytes(bytes);
  };
  absl::StatusOr<Checkpoint> checkpoint = read();
  if (absl::IsNotFound(checkpoint.status())) return std::nullopt;
  if (!checkpoint.ok()) return Unusable(std::string(checkpoint.status().message()));
  return *std::move(checkpoint);
}

absl::Status WorkFolder::Save(const Checkpoint& checkpoint, bool durable) const {
  const std::string path = PathOf(kCheckpointName);
  const std::string fresh = PathOf(StemOf(checkpoint.ply.id) + ".new");
  const auto sync = [&](const std::string& other) {
    if (const absl::StatusOr<File> file = File::Open(other, O_RDONLY); durable && file.ok())
      return file->Sync();
    return absl::OkStatus();
  };
  const auto write = [&]() -> absl::Status {
    NOUGHTS_RETURN_IF_ERROR(sync(TablePath(checkpoint.table_id)));
    NOUGHTS_ASSIGN_OR_RETURN(const File file, File::Open(fresh, O_CREAT | O_EXCL | O_WRONLY));
    NOUGHTS_RETURN_IF_ERROR(file.WriteAt(0, checkpoint.ToBytes()));
    NOUGHTS_RETURN_IF_ERROR(sync(fresh));
    if (std::rename(fresh.c_str(), path.c_str()) != 0) return SystemError();
    sync(path_).IgnoreError();  // Not every file system can sync a folder.
    return absl::OkStatus();
  };
  return CannotWrite(path, write());
}

void WorkFolder::Tidy(const Checkpoint* kept) const {
  if (kept == nullptr) std::remove(PathOf(kCheckpointName).c_str());
  for (const std::filesystem::path& file : NumberedFiles(path_)) {
    const auto holds = [&](const SavedPly* ply) {
      return file.extension() == ".ply" &&
             absl::StartsWith(file.filename().string(), StemOf(ply->id));
    };
    const bool needed = kept != nullptr && (file == TablePath(kept->table_id) ||
                                            std::ranges::any_of(kept->Plies(), holds));
    if (!needed) unlink(file.c_str());
  }
}

absl::Status WorkFolder::Unusable(const std::string& reason) const {
  return absl::DataLossError(
      absl::StrCat("cannot go on from ", PathOf(kCheckpointName), ": ", reason,
                   "; choose another --work-dir, or remove that file to start again"));
}

}  // namespace noughts::internal
