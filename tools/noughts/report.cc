#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/output_file.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/report/page/page.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

// What makes the same page again. It leaves out folders, which may be private.
std::string ReportCommandLine(const Game& game, const std::string& lines_file,
                              const std::string& path) {
  const auto name_of = [](const std::string& file) { return file.substr(file.rfind('/') + 1); };
  std::vector<std::string> words = internal::RulesOf(game).ToOptions(name_of(lines_file));
  words.insert(words.begin(), {"noughts", "report"});
  words.insert(words.end(), {"--out", name_of(path)});
  return internal::ShellWords(words);
}

absl::StatusOr<Exit> RunReport(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  const std::optional<std::string> path = arguments.Text("--out");
  if (!path) return absl::InvalidArgumentError("name the page, as in --out report.html");
  std::optional<internal::OutputFile> file;
  if (path != "-") {
    NOUGHTS_ASSIGN_OR_RETURN(internal::OutputFile opened,
                             internal::OutputFile::Open(*path, "the page"));
    file.emplace(std::move(opened));
  }

  NOUGHTS_ASSIGN_OR_RETURN(const internal::ReportData report,
                           internal::GatherReportData(game, resources));
  for (const std::string& why : {report.why_unsolved, report.why_no_longest_win,
                                 report.why_no_endings, report.census.why_no_games}) {
    if (!why.empty()) console.Note("a part of the page is left out: " + why);
  }
  const std::string page =
      RenderPage(report, ReportCommandLine(game, arguments.Text("--lines").value_or(""), *path));
  if (!file) {
    console.Write(page);
    return Exit::kFine;
  }
  NOUGHTS_RETURN_IF_ERROR(file->Write(page));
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
