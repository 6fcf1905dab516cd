#include "noughts/sweep/sweeps.h"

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

std::vector<Horizon> HorizonsForValues(int last_ply) {
  return {{Stage::kXAimsToWin, Mark::kX, last_ply}, {Stage::kOAimsToWin, Mark::kO, last_ply}};
}

std::vector<Horizon> HorizonsForDistances(const Game& game, int last_ply) {
  std::vector<Horizon> horizons;
  for (int ply = last_ply - 2; ply > 0; --ply)
    horizons.push_back({Stage::kHorizons, WinnerAt(game, ply), ply});
  return horizons;
}

absl::Status SweepBackwards(SweepContext& context, std::span<const Horizon> horizons, int first_ply,
                            Listeners listeners, SweepDone done,
                            std::span<const uint64_t> most_set_bits) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper,
                           Sweeper::Create(context, SweepDirection::kBackwards));
  for (SweepListener* listener : listeners) NOUGHTS_RETURN_IF_ERROR(listener->Start(*sweeper));
  std::vector<uint64_t> work(context.game().cells() + 1);
  for (int ply = first_ply; ply < std::ssize(work); ++ply)
    work[ply] = sweeper->Work(ply) / context.cluster().size();
  uint64_t all_work = 0;
  for (const Horizon& horizon : horizons)
    all_work += std::reduce(work.begin(), work.begin() + horizon.ply + 1);
  Progress progress(context.resources(), "solve", all_work);
  uint64_t work_done = 0;
  for (const Horizon& horizon : horizons) {
    std::vector<uint64_t> counts(horizon.ply);
    for (int ply = horizon.ply; ply >= first_ply; --ply) {
      const SolveStep step = {{horizon.winner, ply, horizon.stage, horizon.ply},
                              listeners,
                              ply < std::ssize(most_set_bits) ? most_set_bits[ply] : 0};
      const auto take = [&] { return TakeStep(step, *sweeper, progress); };
      NOUGHTS_ASSIGN_OR_RETURN(const StepResult result, context.Step(horizon.stage, ply, take));
      if (ply < horizon.ply) counts[ply] = result.at(0);
      std::span<const uint64_t> rest = std::span(result).subspan(1);
      for (SweepListener* listener : listeners) rest = listener->Keep(step.aim, rest);
      progress.Reach(work_done += work[ply]);
    }
    done(horizon, counts);
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
