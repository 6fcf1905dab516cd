#include "noughts/foreign/runners/scratch.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "noughts/base/file.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/runners/embedded.h"

namespace noughts::internal {
namespace {

namespace fs = std::filesystem;

// Every scratch folder is inside the first. A signal handler moves it to the second.
std::array<char, 4096> scratch_root{};
std::array<char, 4096> moved_root{};

}  // namespace

absl::StatusOr<std::unique_ptr<ScratchFolder>> ScratchFolder::Create() {
  const auto make = [](const fs::path& parent) -> absl::StatusOr<std::unique_ptr<ScratchFolder>> {
    std::string path = parent / "noughts-XXXXXX";
    if (mkdtemp(path.data()) == nullptr) {
      return absl::UnavailableError(absl::StrCat("cannot make a folder in ", parent.string(), ": ",
                                                 SystemError().message(), "; set TMPDIR"));
    }
    if (scratch_root[0] == '\0') {
      (path + "-ended").copy(moved_root.data(), moved_root.size() - 1);
      path.copy(scratch_root.data(), scratch_root.size() - 1);
    }
    return std::unique_ptr<ScratchFolder>(new ScratchFolder(fs::canonical(path)));
  };
  const char* given = std::getenv("TMPDIR");
  static const auto root = make(given != nullptr && *given != '\0' ? given : "/tmp");
  return root.ok() ? make((*root)->path()) : root.status();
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

const absl::StatusOr<fs::path>& AdapterFolder() {
  static const auto& path = *new auto([]() -> absl::StatusOr<fs::path> {
    NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<ScratchFolder> folder, ScratchFolder::Create());
    // A package.json above the temporary folder must not make modules of the scripts.
    NOUGHTS_RETURN_IF_ERROR(folder->Write("package.json", "{}"));
    for (const auto& [name, text] : AdapterFiles())
      NOUGHTS_RETURN_IF_ERROR(folder->Write(name, text));
    static const ScratchFolder* const kept = folder.release();  // It goes with the root.
    return kept->path();
  }());
  return path;
}

void RemoveScratchFolders() {
  if (scratch_root[0] == '\0') return;
  // Other threads may still be filling it, but they cannot find it under another name. A second
  // signal finds it moved already.
  const bool moved = std::rename(scratch_root.data(), moved_root.data()) == 0 || errno == ENOENT;
  // Walking a folder is not safe in a signal handler, but starting a program is.
  // NOLINTBEGIN(bugprone-unsafe-functions, clang-analyzer-*fork)
  const pid_t pid = vfork();
  if (pid == 0) {
    execl("/bin/rm", "rm", "-rf", (moved ? moved_root : scratch_root).data(), nullptr);
    _exit(1);
  }
  // NOLINTEND(bugprone-unsafe-functions, clang-analyzer-*fork)
  if (pid > 0) waitpid(pid, nullptr, 0);
}

}  // namespace noughts::internal
