#include <algorithm>
#include <iterator>
#include <vector>

#include "noughts/base/status_macros.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/noughts/options.h"
#include "tools/noughts/players.h"
#include "tools/noughts/users_code.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunEvaluate(const Arguments& arguments, Console& console) {
  if (arguments.Has("AGENT") == arguments.Has(kRest)) {
    return absl::InvalidArgumentError(
        "give one agent, as FILE:NAME or as a command after --; see 'noughts evaluate --help'");
  }
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.SolverFor(game));
  NOUGHTS_RETURN_IF_ERROR(internal::RequireRoomToEvaluate(solver));
  PlayerReader reader(arguments, solver, console);
  NOUGHTS_ASSIGN_OR_RETURN(const auto policy,
                           reader.Read("the agent", arguments.Text("AGENT"), {Mark::kX, Mark::kO}));
  NOUGHTS_RETURN_IF_ERROR(reader.RefuseUnused("FILE:NAME"));
  NOUGHTS_ASSIGN_OR_RETURN(const Evaluation evaluation, Evaluate(solver, *policy));
  console.Show(internal::Describe(evaluation), format);
  return Exit::kFine;
}

}  // namespace

Command EvaluateCommand() {
  std::vector<Option> options = {
      {"AGENT", "AGENT", "FILE:NAME, random, perfect, perfect:0.8 or proof:FILE"},
      {kRest, "COMMAND",
       "A program that reads a board on each line, and answers a move or a number for each"},
      TableOption()};
  std::ranges::move(CallingOptions(true), std::back_inserter(options));
  return {.name = "evaluate",
          .summary = "Give a policy's exact scores and its exploitability, with no sampling",
          .example = "noughts evaluate perfect:0.8 --size 3x4 -k 3",
          .options = WithCommonOptions(options),
          .run = RunEvaluate};
}

}  // namespace noughts::cli
