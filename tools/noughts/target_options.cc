#include "tools/noughts/target_options.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <string>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"
#include "noughts/verify/conventions/shapes.h"
#include "noughts/verify/runners/child.h"
#include "noughts/verify/runners/confinement.h"
#include "noughts/verify/runners/scratch.h"
#include "noughts/verify/runners/verify_file.h"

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

}  // namespace

Option UnconfinedOption() {
  return {"--unconfined", "", "Run the code in its own folder, and let it write wherever you can"};
}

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

std::vector<Option> WithTargetOptions(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"TARGET",
        "TARGET",
        "FILE, FILE:function, FILE:Class.method, or a FOLDER of submissions",
        {},
        true},
       {kRest, "COMMAND", "A program that reads a board on each line, and answers X, O, D or -"},
       {"--agent", "", "The targets pick moves: prove that they never lose a game they could save"},
       {"--side", "WHO", "With --agent, play only x or o", {"x", "o"}},
       {"--draws", "", "Demand that draws are reported"},
       {"--timeout", "SECONDS",
        "How long it may go without progress (default 10; for an agent, 120)"}});
  own.push_back(UnconfinedOption());
  for (const Option& option : SourceOptions()) own.push_back(option);
  return own;
}

absl::StatusOr<TargetList> ReadTargets(const Arguments& arguments) {
  TargetList list;
  std::vector<internal::Target>& targets = list.targets;
  for (const std::string& word : arguments.All("TARGET")) {
    const internal::Target target =
        internal::Target::Parse(word, arguments.Text("--function").value_or(""));
    if (std::error_code error; !std::filesystem::is_directory(target.path, error)) {
      targets.push_back(target);
      continue;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const internal::Submissions submissions, ListSubmissions(target));
    std::ranges::copy(submissions.targets, std::back_inserter(targets));
    std::ranges::copy(submissions.skipped, std::back_inserter(list.skipped));
    list.from_folder = true;
  }
  for (const Option& option : SourceOptions()) {
    if (targets.empty() && arguments.Has(option.name)) {
      return absl::InvalidArgumentError(
          absl::StrCat(option.name, " is for a source file; give one, as FILE:NAME"));
    }
  }
  if (arguments.Has(kRest)) {
    if (arguments.All(kRest).empty()) return absl::InvalidArgumentError("give a command after --");
    targets.push_back({.command = arguments.All(kRest)});
  }
  if (targets.empty() && arguments.Has("--agent"))
    return absl::InvalidArgumentError("--agent needs a target: FILE.py:NAME, or -- COMMAND");
  return list;
}

absl::StatusOr<internal::TargetOptions> ReadTargetOptions(const Arguments& arguments,
                                                          internal::Role usual) {
  internal::TargetOptions options;
  if (arguments.Has("--referee")) options.role = internal::Role::kReferee;
  if (arguments.Has("--agent") || usual == internal::Role::kAgent) {
    if (arguments.Has("--referee"))
      return absl::InvalidArgumentError("give --agent or --referee, and not both");
    options.role = internal::Role::kAgent;
    options.timeout = 120;  // An unpruned minimax is slow on its first move.
  }
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<std::string> side,
                           OneOf(arguments, "--side", {"x", "o"}));
  if (side && !arguments.Has("--agent"))
    return absl::InvalidArgumentError("--side goes with --agent");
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

void PrepareToRunCode(const internal::TargetOptions& options, Console& console) {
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

}  // namespace noughts::cli
