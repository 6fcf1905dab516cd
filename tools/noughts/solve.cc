#include "noughts/noughts.h"

#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"
#include "noughts/solve/methods.h"
#include "tools/noughts/command.h"
#include "tools/noughts/job_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunSolve(const Arguments& arguments, Console& console) {
  const std::optional<std::string> table = arguments.Text("--save");
  return RunJob(table ? internal::Task::kSolveAndSave : internal::Task::kSolve, arguments, console,
                [&](internal::SweepContext& context,
                    const std::vector<Method>& methods) -> absl::StatusOr<internal::Document> {
                  NOUGHTS_ASSIGN_OR_RETURN(const Solution solution,
                                           SolveAt(context, methods, table));
                  return internal::Describe(solution);
                });
}

}  // namespace

Command SolveCommand() {
  return {
      .name = "solve",
      .summary = "Find the value of every position under perfect play",
      .example = "noughts solve --size 5 -k 4 --save 5x5.table",
      .options = WithJobOptions(
          {{"--save", "FILE", "Keep every value in a table, for --table"},
           {"--up-to-ply", "N", "Count and save only plies 0 to N, as an opening book"},
           {"--distance", "", "Also find how long every won position takes to win"},
           {"--method", "M,...", "sweep (default) or hash; both must agree", {"sweep", "hash"}}}),
      .run = RunSolve};
}

}  // namespace noughts::cli
