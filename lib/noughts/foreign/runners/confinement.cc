#include "noughts/foreign/runners/confinement.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/base/file.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/runners/child.h"
#include "noughts/foreign/runners/languages.h"

namespace noughts::internal {
namespace {

namespace fs = std::filesystem;

int LandlockVersion() {
  return static_cast<int>(
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION));
}

Names Bubblewrap(const std::string& writable) {
  return {"bwrap", "--ro-bind",         "/",      "/",      "--dev-bind", "/dev",
          "/dev",  "--die-with-parent", "--bind", writable, writable};
}

// Before its version 3, Landlock lets a program cut any file short, so bubblewrap comes first.
bool UsesBubblewrap() {
  static const bool uses = LandlockVersion() < 3 && [] {
    Names command = Bubblewrap("/tmp");
    command.emplace_back("true");
    return RunTool(command, "/").ok;
  }();
  return uses;
}

// A ruleset under which only `folder`, devices and shared memory can be written; negative if the
// kernel makes none.
int LandlockRuleset(const fs::path& folder) {
  // Every right from REMOVE_DIR to MAKE_SYM is a write. Version 2 adds REFER, and 3 TRUNCATE.
  const int rights = 12 + std::min(LandlockVersion(), 3);
  const uint64_t writes =
      LANDLOCK_ACCESS_FS_WRITE_FILE | ((uint64_t{1} << rights) - LANDLOCK_ACCESS_FS_REMOVE_DIR);
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = writes;
  const auto ruleset =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  for (const auto& [path, allowed] : {std::pair<const char*, uint64_t>(folder.c_str(), writes),
                                      {"/dev/shm", writes},
                                      {"/dev", LANDLOCK_ACCESS_FS_WRITE_FILE}}) {
    landlock_path_beneath_attr rule = {allowed, open(path, O_PATH | O_CLOEXEC)};
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
  }
  return ruleset;
}

std::vector<fs::path> EntriesOf(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error))
    entries.push_back(at->path());
  std::ranges::sort(entries);
  return entries;
}

// Copies `entries` into `copy`, the nearest first. Under the kernel's guard, a link to an owner's
// file can be read and not written, so it stands in for whatever is beyond a small limit.
absl::Status CopyEntries(const std::vector<fs::path>& entries, const fs::path& copy,
                         const fs::path& own_folder) {
  const bool links = KernelConfines();
  int64_t bytes = links ? 32 << 20 : 1 << 30;
  int files = links ? 1000 : 100'000;
  std::deque<std::pair<fs::path, fs::path>> pending;
  for (const fs::path& entry : entries) pending.emplace_back(entry, copy / entry.filename());
  for (std::error_code error; !pending.empty(); pending.pop_front()) {
    const auto [from, to] = pending.front();
    if (from == own_folder || fs::exists(fs::symlink_status(to, error))) continue;
    const bool file = fs::is_regular_file(from, error);
    const auto size = static_cast<int64_t>(file ? fs::file_size(from, error) : 0);
    const bool room = size <= bytes && (--files >= 0 || (file && LanguageOf(from)));
    if (!room && !links) {
      return absl::ResourceExhaustedError(
          "this system has neither Landlock nor bubblewrap, and the code's folder is too large to "
          "copy (over 1 GB or 100,000 files); move the code, install bubblewrap, or give "
          "--unconfined");
    }
    if (room && file && fs::copy_file(from, to, error)) {
      bytes -= size;
    } else if (room && fs::is_directory(from, error) && !(links && IsToolFolder(from))) {
      fs::create_directory(to, error);
      for (const fs::path& entry : EntriesOf(from))
        pending.emplace_back(entry, to / entry.filename());
    } else if (links) {
      fs::create_symlink(from, to, error);
    }
    if (error == std::errc::no_space_on_device)
      return absl::UnavailableError("the temporary folder is full; set TMPDIR");
  }
  return absl::OkStatus();
}

}  // namespace

bool KernelConfines() { return LandlockVersion() > 0 || UsesBubblewrap(); }

absl::StatusOr<std::shared_ptr<const Confinement>> Confinement::Create(
    const fs::path& folder, const std::vector<fs::path>& extras, bool unconfined) {
  std::shared_ptr<Confinement> made(new Confinement);
  NOUGHTS_ASSIGN_OR_RETURN(made->scratch_, ScratchFolder::Create());
  made->folder_ = folder;
  if (unconfined) return made;

  const fs::path& scratch = made->scratch_->path();
  made->copy_root_ = scratch / "copy";
  made->folder_ = made->copy_root_ + folder.string();
  std::error_code error;
  // One level at a time, so that a scratch folder that a signal has removed is not made again.
  fs::path level = scratch;
  for (const fs::path& name : made->folder_.lexically_relative(scratch)) {
    fs::create_directory(level /= name, error);
    if (error) return absl::UnavailableError("cannot make a temporary folder: " + error.message());
  }
  std::vector<fs::path> entries = EntriesOf(folder);
  entries.insert(entries.end(), extras.begin(), extras.end());
  NOUGHTS_RETURN_IF_ERROR(CopyEntries(entries, made->folder_, scratch.parent_path()));
  // Paths that start with "../" lead to the owner's files.
  for (fs::path above = folder; KernelConfines() && above.has_relative_path();) {
    for (const fs::path& entry : EntriesOf(above = above.parent_path()))
      fs::create_symlink(entry, made->copy_root_ + entry.string(), error);
  }

  if (UsesBubblewrap()) {
    made->wrapper_ = Bubblewrap(scratch);
  } else if (KernelConfines()) {
    made->ruleset_ = LandlockRuleset(scratch);
    if (made->ruleset_ < 0)
      return absl::UnavailableError(absl::StrCat("Landlock fails: ", SystemError().message()));
  }
  return made;
}

Confinement::~Confinement() { Child::Close(ruleset_); }

bool Confinement::Enter() const {
  return ruleset_ < 0 || (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                          syscall(SYS_landlock_restrict_self, ruleset_, 0) == 0);
}

std::string Confinement::WithOwnersPaths(absl::string_view text) const {
  return absl::StrReplaceAll(text, {{copy_root_, ""}});
}

std::optional<std::string> Confinement::ExplainRefusedWrite(absl::string_view error) const {
  for (const absl::string_view line : absl::StrSplit(error, '\n')) {
    for (const char* words : {"ermission denied", "ead-only file system", "AccessDeniedException",
                              "readonly database", "unable to open database"}) {
      if (!copy_root_.empty() && absl::StrContains(line, words)) {
        return absl::StrCat("it needs to write outside its temporary folder (", line,
                            "); --unconfined lets it");
      }
    }
  }
  return std::nullopt;
}

}  // namespace noughts::internal
