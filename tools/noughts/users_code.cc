#include "tools/noughts/users_code.h"

namespace noughts::cli {

std::vector<Option> CheckerCallingOptions() {
  std::vector<Option> options = CallingOptions(false);
  std::erase_if(options, [](const Option& option) {
    return option.name == "--base" || option.name == "--referee";
  });
  return options;
}

Option EngineOption() {
  return {"--engine", "",
          "The program after -- reads a game on each line, and answers its status and legal moves"};
}

}  // namespace noughts::cli

#ifdef NOUGHTS_WITHOUT_FOREIGN

namespace noughts::cli {
namespace {

absl::Status RefuseUsersCode() {
  return absl::UnimplementedError(
      "this build runs no one else's code; build it with -DNOUGHTS_FOREIGN=ON");
}

}  // namespace

std::vector<Option> CallingOptions(bool /*only_agents*/) { return {}; }

absl::StatusOr<TargetVerdicts> VerifyUsersCode(const Arguments&, const Game&,
                                               const internal::VerifyOptions&, const Resources&,
                                               Console&, bool) {
  return RefuseUsersCode();
}

absl::StatusOr<VerifiedEngine> VerifyUsersEngine(const Arguments&, const Game&,
                                                 const internal::EngineOptions&, const Resources&,
                                                 Console&) {
  return RefuseUsersCode();
}

absl::StatusOr<std::unique_ptr<Player>> OpenUsersAgent(const std::optional<std::string>& file,
                                                       const Arguments&, const Game&,
                                                       const std::vector<Mark>&, Console&) {
  if (file && file->find_first_of("./") == std::string::npos) return nullptr;
  return RefuseUsersCode();
}

absl::StatusOr<std::unique_ptr<Player>> OpenUsersEngine(const std::string&, const Arguments&,
                                                        const Game&, Console&) {
  return RefuseUsersCode();
}

}  // namespace noughts::cli

#else

#include <csignal>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/foreign/conventions/shapes.h"
#include "noughts/foreign/runners/piskvork.h"
#include "noughts/foreign/runners/program_engine.h"
#include "noughts/foreign/runners/verify_file.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<std::optional<std::string>> OneOf(const Arguments& arguments,
                                                 const std::string& name,
                                                 const std::vector<std::string>& choices) {
  if (!arguments.Has(name)) return std::nullopt;
  NOUGHTS_ASSIGN_OR_RETURN(const size_t index, arguments.Choice<size_t>(name, choices));
  return choices[index];
}

// None, if the option is not given.
absl::StatusOr<internal::Names> ReadSymbolList(const Arguments& arguments, const std::string& name,
                                               size_t count) {
  const std::optional<std::string> text = arguments.Text(name);
  if (!text) return internal::Names();
  absl::StatusOr<internal::Names> symbols = internal::ParseSymbolList(*text, count);
  if (!symbols.ok()) return Arguments::Refuse(name, *text, std::string(symbols.status().message()));
  return symbols;
}

// Those that say how a function in a source file is called.
std::vector<Option> SourceOptions() {
  return {{"--function", "NAME", "The function, method or class in each file that names none"},
          {"--referee", "", "The targets are classes with the classic referee's interface"},
          {"--board-as", "SHAPE", absl::StrJoin(internal::BoardShapes(), ", "),
           internal::BoardShapes()},
          {"--row-order",
           "ORDER",
           "Under gravity, whether its first row is the top (default) or the bottom",
           {"top-down", "bottom-up"}},
          {"--symbols", "X,O,EMPTY", "The values in the cells, such as 1,-1,0 or X,O,None"},
          {"--call", "EXPR", "How to call it, in terms of board, player, row, col and self"},
          {"--board-in", "NAME", "The global or attribute (self.grid) that holds the board"},
          {"--player-in", "NAME", "The global or attribute that holds the player"},
          {"--players", "X,O", "The values for the players, where they are not the symbols"},
          {"--set", "NAME=EXPR", "Another variable to set before each call, as in moves=ply"},
          {"--answer-in",
           "WHERE",
           "result, output (what it prints) or state (the variables it sets)",
           {"result", "output", "state"}}};
}

absl::StatusOr<internal::TargetOptions> ReadTargetOptions(const Arguments& arguments, bool agent) {
  internal::TargetOptions options;
  if (arguments.Has("--referee")) options.role = internal::Role::kReferee;
  if (agent) {
    if (arguments.Has("--referee"))
      return absl::InvalidArgumentError("give --agent or --referee, and not both");
    options.role = internal::Role::kAgent;
    options.timeout = 120;  // An unpruned minimax is slow on its first move.
  }
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<std::string> side,
                           OneOf(arguments, "--side", {"x", "o"}));
  NOUGHTS_ASSIGN_OR_RETURN(options.base, arguments.SmallNumber("--base", 0, 1));
  if ((side || options.base) && !agent)
    return absl::InvalidArgumentError(
        absl::StrCat(side ? "--side" : "--base", " goes with --agent"));
  if (side) options.sides = {side == "x" ? Mark::kX : Mark::kO};
  options.checker.draws = arguments.Has("--draws");
  options.unconfined = arguments.Has("--unconfined");
  options.encoding = arguments.Text("--encoding").value_or("");
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<double> timeout, arguments.Seconds("--timeout"));
  options.timeout = timeout.value_or(options.timeout);
  internal::GivenConvention& given = options.given;
  given.call = arguments.Text("--call");
  given.board_in = arguments.Text("--board-in");
  given.player_in = arguments.Text("--player-in");
  NOUGHTS_ASSIGN_OR_RETURN(given.shape, OneOf(arguments, "--board-as", internal::BoardShapes()));
  NOUGHTS_ASSIGN_OR_RETURN(given.answer_in,
                           OneOf(arguments, "--answer-in", {"result", "output", "state"}));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<std::string> order,
                           OneOf(arguments, "--row-order", {"top-down", "bottom-up"}));
  if (order) given.bottom_up = order == "bottom-up";
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Names symbols,
                           ReadSymbolList(arguments, "--symbols", 3));
  if (!symbols.empty()) given.symbols = {symbols[0], symbols[1], symbols[2]};
  NOUGHTS_ASSIGN_OR_RETURN(given.players, ReadSymbolList(arguments, "--players", 2));
  for (const std::string& text : arguments.All("--set")) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals >= text.size() - 1)
      return Arguments::Refuse("--set", text, "expected NAME=EXPR, such as moves=ply");
    given.sets.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  return options;
}

// Says so if the code cannot be confined. After it, no child process and no scratch folder outlives
// the command.
void PrepareToRunCode(const internal::TargetOptions& options, Console& console) {
  static bool prepared = false;
  if (std::exchange(prepared, true)) return;
  if (!options.unconfined && !internal::KernelConfines()) {
    console.Note(
        "this system has neither Landlock nor bubblewrap, so the code runs on a copy of its "
        "folder, and can still change a file that it names by an absolute path");
  }
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    const auto handler = [](int caught) {
      internal::KillAllChildren();
      internal::RemoveScratchFolders();
      std::signal(caught, SIG_DFL);
      std::raise(caught);
    };
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

std::vector<Option> CallingOptions(bool only_agents) {
  std::vector<Option> options = {
      {"--base", "0|1", "The number of an agent's first move (default: the one that is legal)"},
      {"--timeout", "SECONDS",
       only_agents ? "How long an agent may take for a move (default 120; for an engine, 5)"
                   : "How long it may go without progress (default 10; for an agent, 120)"},
      {"--unconfined", "", "Run the code in its own folder, and let it write wherever you can"}};
  for (Option& option : SourceOptions()) {
    if (!only_agents || (option.name != "--referee" && option.name != "--answer-in"))
      options.push_back(std::move(option));
  }
  if (only_agents) options.push_back(AnswersOption());
  return options;
}

absl::StatusOr<TargetVerdicts> VerifyUsersCode(const Arguments& arguments, const Game& game,
                                               const internal::VerifyOptions& boards,
                                               const Resources& resources, Console& console,
                                               bool keep) {
  TargetVerdicts result = {{}, {}, true};
  std::vector<internal::Target> targets;
  for (const std::string& word : arguments.All("TARGET")) {
    const internal::Target target =
        internal::Target::Parse(word, arguments.Text("--function").value_or(""));
    if (std::error_code error; !std::filesystem::is_directory(target.path, error)) {
      targets.push_back(target);
      continue;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const internal::Submissions submissions, ListSubmissions(target));
    std::ranges::copy(submissions.targets, std::back_inserter(targets));
    std::ranges::copy(submissions.skipped, std::back_inserter(result.skipped));
    result.single = false;
  }
  if (targets.empty())
    NOUGHTS_RETURN_IF_ERROR(
        RefuseAny(arguments, SourceOptions(), "is for a source file; give one, as FILE:NAME"));
  if (arguments.Has(kRest)) targets.push_back({.command = arguments.All(kRest)});
  result.single &= targets.size() == 1;
  NOUGHTS_ASSIGN_OR_RETURN(internal::TargetOptions options,
                           ReadTargetOptions(arguments, arguments.Has("--agent")));
  options.checker.boards = boards;
  options.keep = keep;
  if (keep && !result.single) return result;
  if (!result.skipped.empty())
    console.Note("not submissions, and so left out: " + absl::StrJoin(result.skipped, ", "));
  PrepareToRunCode(options, console);
  NOUGHTS_ASSIGN_OR_RETURN(result.verdicts, VerifyTargets(game, targets, options, resources));
  return result;
}

absl::StatusOr<VerifiedEngine> VerifyUsersEngine(const Arguments& arguments, const Game& game,
                                                 const internal::EngineOptions& options,
                                                 const Resources& resources, Console& console) {
  if (!arguments.Has(kRest) || arguments.Has("TARGET"))
    return absl::InvalidArgumentError("--engine takes a program, as in --engine -- ./my-engine");
  std::vector<Option> others = SourceOptions();
  for (const char* name : {"--agent", "--side", "--base", "--draws", "--domain", "--first"})
    others.push_back({name, "", ""});
  NOUGHTS_RETURN_IF_ERROR(RefuseAny(arguments, others, "does not go with --engine"));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::TargetOptions running,
                           ReadTargetOptions(arguments, false));
  PrepareToRunCode(running, console);
  const std::string name = internal::ShellWords(arguments.All(kRest));
  NOUGHTS_ASSIGN_OR_RETURN(
      auto engine,
      internal::OpenProgramEngine(game, arguments.All(kRest), running.timeout, running.unconfined));
  absl::StatusOr<internal::EngineVerdict> verdict = VerifyEngine(game, *engine, options, resources);
  if (!verdict.ok()) return internal::Blame(name, verdict.status());
  verdict->target = name;
  return VerifiedEngine{std::move(engine), *std::move(verdict)};
}

absl::StatusOr<std::unique_ptr<Player>> OpenUsersAgent(const std::optional<std::string>& file,
                                                       const Arguments& arguments, const Game& game,
                                                       const std::vector<Mark>& sides,
                                                       Console& console) {
  internal::Target target = {.command = arguments.All(kRest)};
  if (file) target = internal::Target::Parse(*file, arguments.Text("--function").value_or(""));
  if (std::error_code error; file && !std::filesystem::is_regular_file(target.path, error))
    return nullptr;
  NOUGHTS_ASSIGN_OR_RETURN(internal::TargetOptions options, ReadTargetOptions(arguments, true));
  options.sides = sides;
  NOUGHTS_ASSIGN_OR_RETURN(options.answers, ReadAnswers(arguments));
  PrepareToRunCode(options, console);
  absl::StatusOr<internal::OpenedAgent> opened = OpenAgent(game, target, options);
  if (!opened.ok()) return internal::Blame(target.ToString(), opened.status());
  console.Note(absl::StrCat(target.ToString(), ": ", opened->description));
  return std::move(opened->agent);
}

absl::StatusOr<std::unique_ptr<Player>> OpenUsersEngine(const std::string& word,
                                                        const Arguments& arguments,
                                                        const Game& game, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<double> seconds, arguments.Seconds("--timeout"));
  const bool unconfined = arguments.Has("--unconfined");
  PrepareToRunCode({.unconfined = unconfined}, console);
  auto engine =
      internal::OpenPiskvorkEngine(word, word.substr(word.find(':') + 1), game,
                                   seconds.value_or(internal::kUsualEngineSeconds), unconfined);
  if (!engine.ok()) return internal::Blame(word, engine.status());
  return engine;
}

}  // namespace noughts::cli

#endif
