#include "noughts/verify/runners/scratch.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "noughts/base/file.h"
#include "noughts/base/status_macros.h"
#include "noughts/verify/runners/embedded.h"

namespace noughts::internal {
namespace {

namespace fs = std::filesystem;

// Every scratch folder is inside this one. A signal handler reads it.
std::array<char, 4096> scratch_root{};

absl::StatusOr<fs::path> MakeTemporary(const fs::path& parent) {
  std::string path = parent / "noughts-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    return absl::UnavailableError(absl::StrCat("cannot make a folder in ", parent.string(), ": ",
                                               SystemError().message(), "; set TMPDIR"));
  }
  return fs::canonical(path);
}

// Lasts until the program ends.
struct ScratchRoot {
  ScratchRoot() {
    const char* given = std::getenv("TMPDIR");
    path = MakeTemporary(given != nullptr && *given != '\0' ? given : "/tmp");
    if (path.ok()) path->string().copy(scratch_root.data(), scratch_root.size() - 1);
  }
  ~ScratchRoot() {
    std::error_code ignored;
    if (path.ok()) fs::remove_all(*path, ignored);
  }

  absl::StatusOr<fs::path> path;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ScratchFolder>> ScratchFolder::Create() {
  static const ScratchRoot root;
  NOUGHTS_RETURN_IF_ERROR(root.path.status());
  NOUGHTS_ASSIGN_OR_RETURN(fs::path path, MakeTemporary(*root.path));
  return std::unique_ptr<ScratchFolder>(new ScratchFolder(std::move(path)));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

absl::Status ScratchFolder::Write(const std::string& name, std::string_view text) const {
  if ((std::ofstream(path_ / name) << text << std::flush).good()) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("cannot write in ", path_.string(), ": ", SystemError().message()));
}

absl::Status ScratchFolder::WriteEmbedded(const Names& names) const {
  for (const std::string& name : names) NOUGHTS_RETURN_IF_ERROR(Write(name, EmbeddedFile(name)));
  return absl::OkStatus();
}

absl::StatusOr<fs::path> SharedFolder(
    const std::string& name, const std::function<absl::Status(const ScratchFolder&)>& build) {
  struct Shared {
    std::once_flag once;
    absl::StatusOr<fs::path> path;
    ScratchFolder* folder = nullptr;  // It goes with the root.
  };
  static std::mutex mutex;
  static auto* const all = new std::map<std::string, Shared>;
  std::unique_lock lock(mutex);
  Shared& shared = (*all)[name];
  lock.unlock();
  std::call_once(shared.once, [&] {
    shared.path = [&]() -> absl::StatusOr<fs::path> {
      NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<ScratchFolder> folder, ScratchFolder::Create());
      NOUGHTS_RETURN_IF_ERROR(build(*folder));
      shared.folder = folder.release();
      return shared.folder->path();
    }();
  });
  return shared.path;
}

void RemoveScratchFolders() {
  if (scratch_root[0] == '\0') return;
  // Walking a folder is not safe in a signal handler, but starting a program is.
  // NOLINTBEGIN(bugprone-unsafe-functions, clang-analyzer-*fork)
  const pid_t pid = vfork();
  if (pid == 0) {
    execl("/bin/rm", "rm", "-rf", scratch_root.data(), nullptr);
    _exit(1);
  }
  // NOLINTEND(bugprone-unsafe-functions, clang-analyzer-*fork)
  if (pid > 0) waitpid(pid, nullptr, 0);
}

}  // namespace noughts::internal
