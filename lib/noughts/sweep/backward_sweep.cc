#include "noughts/sweep/backward_sweep.h"

#include <numeric>

#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

absl::StatusOr<StepResult> TakeStep(const SolveStep& step, Sweeper& sweeper, Progress& progress) {
  for (SweepListener* listener : step.listeners)
    NOUGHTS_RETURN_IF_ERROR(listener->BeginStep(step.aim));
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t count, sweeper.Solve(step, progress));
  StepResult result = {count};
  for (SweepListener* listener : step.listeners) listener->Report(step.aim, result);
  return result;
}

}  // namespace

absl::StatusOr<AimCounts> SweepBackwards(SweepContext& context, int first_ply, int last_ply,
                                         Listeners listeners) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper,
                           Sweeper::Create(context, SweepDirection::kBackwards));
  for (SweepListener* listener : listeners) NOUGHTS_RETURN_IF_ERROR(listener->Start(*sweeper));
  std::vector<uint64_t> work(last_ply + 1);
  for (int ply = first_ply; ply <= last_ply; ++ply)
    work[ply] = sweeper->Work(ply) / context.cluster().size();
  Progress progress(context.resources(), "solve", 2 * std::reduce(work.begin(), work.end()));
  uint64_t done = 0;
  AimCounts counts;
  for (const Mark winner : {Mark::kX, Mark::kO}) {
    const Stage stage = winner == Mark::kX ? Stage::kXAimsToWin : Stage::kOAimsToWin;
    counts[winner].resize(last_ply + 1);
    for (int ply = last_ply; ply >= first_ply; --ply) {
      const SolveStep step = {{winner, ply}, ply == last_ply, listeners};
      const auto take = [&] { return TakeStep(step, *sweeper, progress); };
      NOUGHTS_ASSIGN_OR_RETURN(const StepResult result, context.Step(stage, ply, take));
      if (ply < last_ply) counts[winner][ply] = result.at(0);
      std::span<const uint64_t> rest = std::span(result).subspan(1);
      for (SweepListener* listener : listeners) rest = listener->Keep(step.aim, rest);
      progress.Reach(done += work[ply]);
    }
  }
  return counts;
}

}  // namespace noughts::internal
