#include "noughts/sweep/backward_sweep.h"

#include <optional>

#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

class BackwardStep : public SweepStep {
 public:
  BackwardStep(Aim aim, bool first, bool misere, std::span<SweepListener* const> listeners)
      : aim_(aim), first_(first), misere_(misere), listeners_(listeners) {}

  // The last ply's boards without a line are draws, which suit the mover who aims not to lose.
  std::optional<uint64_t> FirstWord() const override {
    if (!first_) return std::nullopt;
    return MoverAt(aim_.ply) == aim_.winner ? 0 : ~uint64_t{0};
  }

  // It counts as `lineless` the positions without a line in which the mover gets their aim.
  LayerCount FinishStrip(const OpenStrip& strip) const override {
    const Mark mover = MoverAt(aim_.ply);
    SolvedStrip solved = {strip.slice, strip.tiles, strip.rows, strip.columns, {}};
    solved.lines[Opponent(mover)] = {&strip.moves.index, strip.moves.lines};
    const StripLines movers = solved.lines[mover] = strip.find_lines(mover);
    LayerCount count;
    count.lineless.positions =
        SolveRows(strip.moves, *movers.index, movers.by_slot, misere_, strip.tiles);
    for (SweepListener* listener : listeners_) listener->Observe(aim_, solved);
    return count;
  }

  absl::Status Finished(const Block& block, int first, int end) const override {
    for (SweepListener* listener : listeners_)
      NOUGHTS_RETURN_IF_ERROR(listener->Finished(aim_, block, first, end));
    return absl::OkStatus();
  }

  absl::StatusOr<StepResult> Take(Sweeper& sweeper, Cluster& cluster, Progress& progress) const {
    for (SweepListener* listener : listeners_) NOUGHTS_RETURN_IF_ERROR(listener->BeginStep(aim_));
    NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count, sweeper.Step(aim_.ply, *this, progress));
    StepResult result = {count.lineless.positions};
    cluster.Sum(result);
    for (SweepListener* listener : listeners_) listener->Report(aim_, result);
    return result;
  }

 private:
  Aim aim_;
  bool first_;
  bool misere_;
  std::span<SweepListener* const> listeners_;
};

}  // namespace

absl::StatusOr<AimCounts> SweepBackwards(SweepContext& context, int first_ply, int last_ply,
                                         std::span<SweepListener* const> listeners) {
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper,
                           Sweeper::Create(context, SweepDirection::kBackwards));
  for (SweepListener* listener : listeners) NOUGHTS_RETURN_IF_ERROR(listener->Start(*sweeper));
  const uint64_t work = sweeper->Work(first_ply, last_ply);
  Progress progress(context.resources(), "solve", 2 * work);
  AimCounts counts;
  for (const Mark winner : {Mark::kX, Mark::kO}) {
    const Stage stage = winner == Mark::kX ? Stage::kXAimsToWin : Stage::kOAimsToWin;
    counts[winner].resize(last_ply + 1);
    for (int ply = last_ply; ply >= first_ply; --ply) {
      const Aim aim = {winner, ply};
      const BackwardStep step(aim, ply == last_ply, context.game().misere(), listeners);
      const auto take = [&] { return step.Take(*sweeper, context.cluster(), progress); };
      NOUGHTS_ASSIGN_OR_RETURN(const StepResult result, context.Step(stage, take));
      const uint64_t achieved = result.at(0);
      if (ply < last_ply) counts[winner][ply] = achieved;
      std::span<const uint64_t> rest = std::span(result).subspan(1);
      for (SweepListener* listener : listeners) rest = listener->Keep(aim, rest);
      progress.Reach((winner == Mark::kO ? work : 0) + sweeper->Work(ply, last_ply));
    }
  }
  return counts;
}

}  // namespace noughts::internal
