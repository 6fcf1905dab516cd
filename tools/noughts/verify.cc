#include "noughts/verify/builtin/verify.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/formats/junit.h"
#include "noughts/report/results/describe.h"
#include "noughts/report/results/describe_verdict.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/target_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<internal::VerifyOptions> ReadOptions(const Arguments& arguments) {
  constexpr uint64_t kMaxGames = 1'000'000'000;
  internal::VerifyOptions options = {.exhaustive = arguments.Has("--exhaustive")};
  NOUGHTS_ASSIGN_OR_RETURN(options.domain,
                           arguments.Choice<internal::Domain>("--domain", {"reachable", "all"}));
  NOUGHTS_ASSIGN_OR_RETURN(options.first, ReadFirst(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.seed, ReadSeed(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<uint64_t> games,
                           arguments.Number("--random-games", 0, kMaxGames));
  options.random_games = games.value_or(options.random_games);
  return options;
}

// JUnit is the one format beyond the usual.
absl::StatusOr<std::optional<internal::Format>> ReadFormatOrJunit(const Arguments& arguments) {
  const std::vector<std::string> formats = {"text", "json", "csv", "markdown", "junit"};
  NOUGHTS_ASSIGN_OR_RETURN(const size_t index, arguments.Choice<size_t>("--format", formats));
  if (formats[index] == "junit") return std::nullopt;
  return static_cast<internal::Format>(index);
}

internal::JunitCase JunitCaseOf(const internal::Verdict& verdict) {
  const char* problem = verdict.kind == internal::VerdictKind::kPass    ? ""
                        : verdict.kind == internal::VerdictKind::kWrong ? "failure"
                                                                        : "error";
  return {verdict.target, problem, HeadlineOf(verdict),
          Render(Describe(verdict), internal::Format::kText)};
}

absl::StatusOr<Exit> RunVerify(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const TargetList list, ReadTargets(arguments));
  const std::vector<internal::Target>& targets = list.targets;
  NOUGHTS_ASSIGN_OR_RETURN(internal::TargetOptions options, ReadTargetOptions(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.checker.boards, ReadOptions(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<internal::Format> format,
                           ReadFormatOrJunit(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  std::vector<internal::JunitCase> cases;
  internal::Document document;
  Exit exit = Exit::kFine;
  if (targets.empty()) {
    NOUGHTS_ASSIGN_OR_RETURN(
        const internal::Verification result,
        internal::Verify(game, internal::BuiltInCheckers(game), options.checker.boards, resources));
    document = Describe(result);
    if (!result.Passed()) exit = Exit::kFoundFault;
    cases.push_back({"built-in checkers", result.Passed() ? "" : "failure", "the checkers disagree",
                     Render(document, internal::Format::kText)});
  } else {
    const bool single = targets.size() == 1 && !list.from_folder;
    if (!list.skipped.empty())
      console.Note("not submissions, and so left out: " + absl::StrJoin(list.skipped, ", "));
    PrepareToRunCode(options, console);
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<internal::Verdict> verdicts,
                             VerifyTargets(game, targets, options, resources));
    document = single ? Describe(verdicts.front()) : Describe(verdicts, list.skipped);
    for (const internal::Verdict& verdict : verdicts) {
      cases.push_back(JunitCaseOf(verdict));
      if (verdict.kind != internal::VerdictKind::kPass) exit = Exit::kFoundFault;
    }
    if (single && verdicts.front().kind == internal::VerdictKind::kLoadError) {
      exit = Exit::kFailed;
      console.Note(absl::StrCat(verdicts.front().target, ": ", verdicts.front().error));
      if (format == internal::Format::kText && verdicts.front().log.empty()) return exit;
    }
  }
  if (format) {
    console.Show(document, *format);
  } else {
    console.Write(internal::RenderJunit("noughts verify, " + game.ToString(), cases));
  }
  if (targets.empty()) console.NoteTime();
  return exit;
}

}  // namespace

Command VerifyCommand() {
  return {
      .name = "verify",
      .summary =
          "Prove a win checker or a referee right, or find the smallest board where it is wrong",
      .example = "noughts verify game.py:check_winner",
      .options = WithCommonOptions(
          WithTargetOptions(
              {{"--domain",
                "D",
                "reachable (default), or all arrangements of marks",
                {"reachable", "all"}},
               FirstOption(),
               {"--exhaustive", "", "Try every board even beyond 20 cells, however long it takes"},
               {"--random-games", "N", "Games to play where it is not exhaustive (default 1000)"},
               SeedOption()}),
          {"text", "json", "csv", "markdown", "junit"}),
      .run = RunVerify};
}

}  // namespace noughts::cli
