#include "noughts/crosscheck/builtin/verify.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"
#include "tools/noughts/users_code.h"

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
  NOUGHTS_ASSIGN_OR_RETURN(const internal::VerifyOptions options, ReadOptions(arguments));
  const bool built_in =
      !arguments.Has("TARGET") && !arguments.Has(kRest) && !arguments.Has("--engine");
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<internal::Format> format,
                           ReadFormatOrJunit(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  std::vector<internal::JunitCase> cases;
  internal::Document document;
  Exit exit = Exit::kFine;
  if (built_in) {
    if (arguments.Has("--agent"))
      return absl::InvalidArgumentError("--agent needs a target: FILE.py:NAME, or -- COMMAND");
    std::vector<Option> of_targets = CallingOptions(false);
    std::erase_if(of_targets, [](const Option& option) {
      return option.name == "--timeout" || option.name == "--unconfined";
    });
    of_targets.push_back({"--side", "", ""});
    NOUGHTS_RETURN_IF_ERROR(
        RefuseAny(arguments, of_targets, "is for a source file; give one, as FILE:NAME"));
    NOUGHTS_ASSIGN_OR_RETURN(
        const internal::Verification result,
        internal::Verify(game, internal::BuiltInCheckers(game), options, resources));
    document = Describe(result);
    if (!result.Passed()) exit = Exit::kFoundFault;
    cases.push_back({"built-in checkers", result.Passed() ? "" : "failure", "the checkers disagree",
                     Render(document, internal::Format::kText)});
  } else if (arguments.Has("--engine")) {
    NOUGHTS_ASSIGN_OR_RETURN(
        const VerifiedEngine verified,
        VerifyUsersEngine(arguments, game, {options.random_games, options.seed, options.exhaustive},
                          resources, console));
    document = Describe(verified.verdict, 1);
    if (verified.verdict.finding) exit = Exit::kFoundFault;
    cases.push_back({verified.verdict.target, verified.verdict.finding ? "failure" : "",
                     "the engine is wrong", Render(document, internal::Format::kText)});
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(const TargetVerdicts result,
                             VerifyUsersCode(arguments, game, options, resources, console));
    const auto& [verdicts, skipped, single] = result;
    document = single ? Describe(verdicts.front()) : Describe(verdicts, skipped);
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
  if (built_in) console.NoteTime();
  return exit;
}

}  // namespace

Command VerifyCommand() {
  std::vector<Option> options = {
      {"--domain", "D", "reachable (default), or all arrangements of marks", {"reachable", "all"}},
      FirstOption(),
      {"--exhaustive", "", "Try every board even beyond 20 cells, however long it takes"},
      {"--random-games", "N", "Games to play where it is not exhaustive (default 1000)"},
      SeedOption(),
      {"TARGET",
       "TARGET",
       "FILE, FILE:function, FILE:Class.method, or a FOLDER of submissions",
       {},
       true},
      {kRest, "COMMAND", "A program that reads a board on each line, and answers X, O, D or -"},
      EngineOption(),
      {"--agent", "", "The targets pick moves: prove that they never lose a game they could save"},
      {"--side", "WHO", "With --agent, play only x or o", {"x", "o"}},
      {"--draws", "", "Demand that draws are reported"}};
  std::ranges::move(CallingOptions(false), std::back_inserter(options));
  return {.name = "verify",
          .summary =
              "Prove a win checker, a referee or an engine right, or find the smallest board where "
              "it is wrong",
          .example = "noughts verify game.py:check_winner",
          .options = WithCommonOptions(options, {"text", "json", "csv", "markdown", "junit"}),
          .run = RunVerify};
}

}  // namespace noughts::cli
