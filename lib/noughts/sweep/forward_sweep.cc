#include "noughts/sweep/forward_sweep.h"

#include <numeric>

#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

absl::StatusOr<std::vector<LayerCount>> SweepForwards(SweepContext& context) {
  const int last_ply = context.goal().LastCountedPly(context.game().cells());
  const int ranks = context.cluster().size();
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper, Sweeper::Create(context, SweepDirection::kForwards));
  std::vector<uint64_t> work_so_far;
  for (int ply = 0; ply <= last_ply; ++ply) work_so_far.push_back(sweeper->Work(ply) / ranks);
  std::partial_sum(work_so_far.begin(), work_so_far.end(), work_so_far.begin());
  Progress progress(context.resources(), "sweep", work_so_far.back());

  std::vector<LayerCount> layers;
  for (int ply = 0; ply <= last_ply && (ply == 0 || layers.back().lineless.positions > 0); ++ply) {
    const auto make = [&]() -> absl::StatusOr<StepResult> {
      NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count, sweeper->Count(ply, progress));
      return StepResult{count.lineless.positions, count.lineless.classes, count.ended.positions,
                        count.ended.classes};
    };
    NOUGHTS_ASSIGN_OR_RETURN(const StepResult found, context.Step(Stage::kCensus, ply, make));
    layers.push_back({{found.at(0), found.at(1)}, {found.at(2), found.at(3)}});
    progress.Reach(work_so_far[ply]);
  }
  return layers;
}

}  // namespace noughts::internal
