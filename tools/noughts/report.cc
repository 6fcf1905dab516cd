#include "absl/strings/str_cat.h"
#include "noughts/base/new_file.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/page.h"
#include "noughts/verify/conventions/convention.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"

namespace noughts::cli {
namespace {

// What makes the same page again. It leaves out the folder, which may be private.
std::string ReportCommandLine(const Game& game, const std::string& path) {
  std::vector<std::string> words = {"noughts", "report",
                                    "--size",  absl::StrCat(game.rows(), "x", game.cols()),
                                    "-k",      absl::StrCat(game.k())};
  if (game.misere()) words.emplace_back("--misere");
  words.insert(words.end(), {"--out", path.substr(path.rfind('/') + 1)});
  return internal::ShellWords(words);
}

absl::StatusOr<Exit> RunReport(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  const std::optional<std::string> path = arguments.Text("--out");
  if (!path) return absl::InvalidArgumentError("name the page, as in --out report.html");
  const auto blame = [&](const absl::Status& error) {
    return absl::Status(error.code(),
                        absl::StrCat("cannot write the page '", *path, "': ", error.message()));
  };

  // A name that will not do is refused before the work.
  std::optional<internal::NewFile> file;
  if (path != "-") {
    absl::StatusOr<internal::NewFile> made = internal::NewFile::Create(*path);
    if (!made.ok()) return blame(made.status());
    file.emplace(*std::move(made));
  }

  NOUGHTS_ASSIGN_OR_RETURN(const internal::Portrait portrait, internal::Portray(game, resources));
  for (const std::string& why : {portrait.why_unsolved, portrait.why_no_endings}) {
    if (!why.empty()) console.Note("a part of the page is left out: " + why);
  }
  const std::string page = RenderPage(portrait, ReportCommandLine(game, *path));
  if (!file) {
    console.Write(page);
    return Exit::kFine;
  }
  absl::Status written = file->file().WriteAt(0, page);
  if (written.ok()) written = file->Commit();
  if (!written.ok()) return blame(written);
  console.Note("wrote " + *path);
  return Exit::kFine;
}

}  // namespace

Command ReportCommand() {
  return {.name = "report",
          .summary = "Write one self-contained web page of a game's statistics",
          .example = "noughts report --size 3x4 -k 3 --out report.html",
          .options = WithResourceOptions(
              WithGameOptions({{"--out", "FILE", "The page to write, or - for standard output"}})),
          .run = RunReport};
}

}  // namespace noughts::cli
