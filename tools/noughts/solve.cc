#include "noughts/solve/solve.h"

#include "noughts/base/status_macros.h"
#include "noughts/report/describe_solution.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunSolve(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Solution solution,
                           internal::Solve(game, arguments.Text("--save"), resources));
  console.Show(Describe(solution), format);
  console.NoteTime();
  return Exit::kFine;
}

}  // namespace

Command SolveCommand() {
  return {.name = "solve",
          .summary = "Find the value of every position under perfect play",
          .example = "noughts solve --size 5 -k 4 --save 5x5.table",
          .options =
              WithCommonOptions({{"--save", "FILE", "Keep every value in a table, for --table"}}),
          .run = RunSolve};
}

}  // namespace noughts::cli
