#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/conventions/names.h"
#include "noughts/foreign/runners/languages.h"
#include "noughts/foreign/runners/verify_file.h"

namespace noughts::internal {
namespace {

// A submission in one of these gets a row that says that it cannot be run.
bool IsOtherCode(const std::filesystem::path& file) {
  return file.has_extension() &&
         absl::StrContains(
             " .cs .go .hs .html .ipynb .kt .lua .php .pl .rb .rs .scala .swift .zip ",
             " " + file.extension().string() + " ");
}

bool IsTestFile(const std::filesystem::path& file) {
  return NameHas(file.stem().string(), "test tests spec min config setup conftest") ||
         file.string().ends_with(".d.ts");
}

Names SourcesIn(const std::filesystem::path& folder) {
  Names files;
  Names tests;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    if (IsToolFolder(at->path())) {
      at.disable_recursion_pending();
    } else if (LanguageOf(at->path())) {
      (IsTestFile(at->path()) ? tests : files).push_back(at->path());
    }
  }
  if (files.empty()) files = std::move(tests);
  std::ranges::sort(files);
  return files;
}

}  // namespace

absl::StatusOr<Submissions> ListSubmissions(const Target& folder) {
  std::error_code error;
  std::vector<std::filesystem::directory_entry> entries(
      std::filesystem::directory_iterator(folder.path, error), {});
  if (error)
    return absl::NotFoundError(absl::StrCat("cannot open ", folder.path, ": ", error.message()));
  std::ranges::sort(entries);
  Submissions submissions;
  for (const std::filesystem::directory_entry& entry : entries) {
    const bool code =
        entry.is_directory(error) || LanguageOf(entry.path()) || IsOtherCode(entry.path());
    if (code && !IsToolFolder(entry.path())) {
      submissions.targets.push_back({entry.path(), folder.name});
    } else {
      submissions.skipped.push_back(entry.path());
    }
  }
  if (submissions.targets.empty())
    return absl::NotFoundError(absl::StrCat(folder.path, " holds no source file and no folder"));
  return submissions;
}

absl::StatusOr<Verdict> VerifySubmission(const Game& game, const Target& folder,
                                         const TargetOptions& options, const Resources& resources) {
  constexpr size_t kMostFiles = 40;
  const Names files = SourcesIn(folder.path);
  if (files.empty())
    return NotRun(game, options,
                  {"it holds no file in Python, JavaScript, TypeScript, C, C++ or Java"});
  if (files.size() > kMostFiles)
    return NotRun(game, options,
                  {absl::StrCat("it holds more than ", kMostFiles,
                                " source files; name the checker's, as FILE:NAME")});
  std::vector<Verdict> judged;
  std::vector<Verdict> unjudged;
  for (const std::string& file : files) {
    const Target target = {file, folder.name};
    NOUGHTS_ASSIGN_OR_RETURN(Verdict verdict, VerifyFile(game, target, options, resources));
    if (verdict.target.empty()) verdict.target = target.ToString();
    if (verdict.kind == VerdictKind::kTimeout || files.size() == 1) return verdict;
    if (!verdict.target_missing)
      (verdict.kind == VerdictKind::kLoadError && !verdict.withdrawn ? unjudged : judged)
          .push_back(std::move(verdict));
  }
  // What fails may be only a helper of the checker in a file that does not load.
  const bool passes = !judged.empty() && std::ranges::count(judged, VerdictKind::kPass,
                                                            &Verdict::kind) == std::ssize(judged);
  if (!passes)
    std::ranges::copy_if(unjudged, std::back_inserter(judged),
                         [&](const Verdict& each) { return judged.empty() || !each.loaded; });
  if (!judged.empty()) return CommonVerdict(std::move(judged));
  return NotRun(game, options,
                {absl::StrCat(folder.name.empty() ? "no checker is found in "
                                                  : "there is no " + folder.name + " in ",
                              absl::StrJoin(files, ", "), "; name it, as FILE:NAME")});
}

}  // namespace noughts::internal
