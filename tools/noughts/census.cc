#include "noughts/census/methods.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/job_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<std::vector<Method>> ReadMethods(const Arguments& arguments) {
  if (!arguments.Has("--method")) return std::vector{Method::kSweep};
  const std::vector<std::string> names =
      absl::StrSplit(absl::StrJoin(arguments.All("--method"), ","), ',');
  std::vector<Method> methods;
  for (const std::string& name : names) {
    NOUGHTS_ASSIGN_OR_RETURN(const size_t index,
                             Arguments::IndexIn({"sweep", "hash", "count"}, "--method", name));
    methods.push_back(static_cast<Method>(index));
  }
  return methods;
}

absl::StatusOr<Exit> RunCensus(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Method> methods, ReadMethods(arguments));
  return RunJob(internal::Task::kCensus, methods, arguments, console,
                [&](internal::SweepContext& context) -> absl::StatusOr<internal::Document> {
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
