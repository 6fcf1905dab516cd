#include "noughts/census/census.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"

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
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Method> methods, ReadMethods(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  const absl::StatusOr<Census> census = TakeCensus(game, methods, resources);
  if (absl::IsInternal(census.status())) {
    console.Note(std::string(census.status().message()));
    return Exit::kFoundFault;
  }
  NOUGHTS_RETURN_IF_ERROR(census.status());
  console.Show(internal::Describe(*census), format);
  console.NoteTime();
  return Exit::kFine;
}

}  // namespace

Command CensusCommand() {
  return {.name = "census",
          .summary = "Count and classify every reachable position",
          .example = "noughts census --size 4x5 -k 4 --method sweep,count --format json",
          .options = WithCommonOptions({{"--method",
                                         "M,...",
                                         "sweep (default), hash or count; several must agree",
                                         {"sweep", "hash", "count"}}}),
          .run = RunCensus};
}

}  // namespace noughts::cli
