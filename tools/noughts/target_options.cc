#include "tools/noughts/target_options.h"

#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/base/status_macros.h"

namespace noughts::cli {
namespace {

std::vector<Option> ScriptOptions() {
  return {{"--function", "NAME", "The function, method or class in each file that names none"},
          {"--referee", "", "The targets are classes with the classic referee's interface"},
          {"--board-as", "SHAPE", absl::StrJoin(internal::BoardShapes(), ", "),
           internal::BoardShapes()},
          {"--symbols", "X,O,EMPTY", "The values in the cells, such as 1,-1,0 or X,O,None"},
          {"--call", "EXPR", "How to call it, in terms of board, player, row, col and self"},
          {"--board-in", "NAME", "The global or attribute (self.grid) that holds the board"},
          {"--player-in", "NAME", "The global or attribute that holds the player"},
          {"--answer-in",
           "WHERE",
           "result, output (what it prints) or state (the variables it sets)",
           {"result", "output", "state"}}};
}

absl::StatusOr<std::optional<std::string>> OneOf(const Arguments& arguments,
                                                 const std::string& name,
                                                 const std::vector<std::string>& choices) {
  if (!arguments.Has(name)) return std::nullopt;
  NOUGHTS_ASSIGN_OR_RETURN(const size_t index, arguments.Choice<size_t>(name, choices));
  return choices[index];
}

}  // namespace

std::vector<Option> WithTargetOptions(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"TARGET", "TARGET", "FILE.py:function, FILE.py:Class.method or FILE.js:function", {}, true},
       {kRest, "COMMAND", "A program that reads a board on each line, and answers X, O, D or -"},
       {"--agent", "", "The targets pick moves: prove that they never lose a game they could save"},
       {"--side", "WHO", "With --agent, play only x or o", {"x", "o"}},
       {"--draws", "", "Demand that draws are reported"},
       {"--timeout", "SECONDS",
        "How long it may go without progress (default 10; for an agent, 120)"}});
  for (const Option& option : ScriptOptions()) own.push_back(option);
  return own;
}

absl::StatusOr<std::vector<internal::Target>> ReadTargets(const Arguments& arguments) {
  std::vector<internal::Target> targets;
  for (const std::string& word : arguments.All("TARGET")) {
    targets.push_back(internal::Target::Parse(word, arguments.Text("--function").value_or("")));
  }
  for (const Option& option : ScriptOptions()) {
    if (targets.empty() && arguments.Has(option.name)) {
      return absl::InvalidArgumentError(absl::StrCat(
          option.name, " is for a Python or JavaScript file; give one, as FILE.py:NAME"));
    }
  }
  if (arguments.Has(kRest)) {
    if (arguments.All(kRest).empty()) return absl::InvalidArgumentError("give a command after --");
    targets.push_back({.command = arguments.All(kRest)});
  }
  if (targets.empty() && arguments.Has("--agent"))
    return absl::InvalidArgumentError("--agent needs a target: FILE.py:NAME, or -- COMMAND");
  return targets;
}

absl::StatusOr<internal::TargetOptions> ReadTargetOptions(const Arguments& arguments) {
  internal::TargetOptions options;
  if (arguments.Has("--referee")) options.role = internal::Role::kReferee;
  if (arguments.Has("--agent")) {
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
  if (const std::optional<std::string> text = arguments.Text("--timeout")) {
    if (!absl::SimpleAtod(*text, &options.timeout) || !(options.timeout > 0)) {
      return Arguments::Refuse("--timeout", *text, "expected a number of seconds above 0");
    }
  }
  internal::GivenConvention& given = options.given;
  given.call = arguments.Text("--call");
  given.board_in = arguments.Text("--board-in");
  given.player_in = arguments.Text("--player-in");
  NOUGHTS_ASSIGN_OR_RETURN(given.shape, OneOf(arguments, "--board-as", internal::BoardShapes()));
  NOUGHTS_ASSIGN_OR_RETURN(given.answer_in,
                           OneOf(arguments, "--answer-in", {"result", "output", "state"}));
  if (const std::optional<std::string> text = arguments.Text("--symbols")) {
    const absl::StatusOr<internal::ScriptSymbols> symbols = internal::ParseScriptSymbols(*text);
    if (!symbols.ok())
      return Arguments::Refuse("--symbols", *text, std::string(symbols.status().message()));
    given.symbols = *symbols;
  }
  return options;
}

}  // namespace noughts::cli
