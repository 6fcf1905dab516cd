#include "noughts/solve/solve.h"

#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe_solution.h"
#include "tools/noughts/command.h"
#include "tools/noughts/job_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunSolve(const Arguments& arguments, Console& console) {
  const std::optional<std::string> table = arguments.Text("--save");
  return RunJob(
      table ? internal::Task::kSolveAndSave : internal::Task::kSolve, {Method::kSweep}, arguments,
      console, [&](internal::SweepContext& context) -> absl::StatusOr<internal::Document> {
        NOUGHTS_ASSIGN_OR_RETURN(const internal::Solution solution, SolveAt(context, table));
        return Describe(solution);
      });
}

}  // namespace

Command SolveCommand() {
  return {
      .name = "solve",
      .summary = "Find the value of every position under perfect play",
      .example = "noughts solve --size 5 -k 4 --save 5x5.table",
      .options = WithJobOptions({{"--save", "FILE", "Keep every value in a table, for --table"}}),
      .run = RunSolve};
}

}  // namespace noughts::cli
