#include "noughts/solver/sample.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/search/search.h"

namespace noughts::internal {
namespace {

absl::Status SearchSample(const Solution& solution, const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(Search search, Search::Create(solution.census.game, resources));
  Progress progress(resources, "search", 0);
  Watch watch(progress, std::nullopt);
  for (const auto& [position, value] : solution.sample) {
    ScoreRange range = ScoreRangeOf(position);
    search.Narrow(position, false, watch, range);
    NOUGHTS_RETURN_IF_ERROR(watch.status());
    if (const Outcome found = ValueOf(position, range); found != value) {
      return absl::InternalError(absl::StrCat(
          "the sweep and the search disagree on ", position.ToBoard().ToString(), ": '",
          std::string(ToString(value)), "' and '", std::string(ToString(found)), "'"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckSample(const Solution& solution, SweepContext& context) {
  if (solution.sample.empty()) return absl::OkStatus();
  context.Release();
  Cluster& cluster = context.cluster();
  return cluster.Agree(cluster.rank() == 0 ? SearchSample(solution, context.resources())
                                           : absl::OkStatus());
}

}  // namespace noughts::internal
