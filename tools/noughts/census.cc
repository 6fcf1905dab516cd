#include "noughts/census/methods.h"

#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/job_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunCensus(const Arguments& arguments, Console& console) {
  return RunJob(internal::Task::kCensus, arguments, console,
                [](internal::SweepContext& context,
                   const std::vector<Method>& methods) -> absl::StatusOr<internal::Document> {
                  NOUGHTS_ASSIGN_OR_RETURN(const Census census, TakeCensusAt(context, methods));
                  return internal::Describe(census);
                });
}

}  // namespace

Command CensusCommand() {
  return {.name = "census",
          .summary = "Count and classify every reachable position",
          .example = "noughts census --size 4x5 -k 4 --method sweep,count --format json",
          .options = WithJobOptions({{"--method",
                                      "M,...",
                                      "sweep (default), hash or count; several must agree",
                                      {"sweep", "hash", "count"}}}),
          .run = RunCensus};
}

}  // namespace noughts::cli
