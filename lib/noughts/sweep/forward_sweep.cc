#include "noughts/sweep/forward_sweep.h"

#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

namespace {

class ForwardStep : public SweepStep {
 public:
  explicit ForwardStep(int ply) : ply_(ply) {}

  // Ply 0 is the empty board, in every plane.
  std::optional<uint64_t> FirstWord() const override {
    return ply_ == 0 ? std::optional<uint64_t>(1) : std::nullopt;
  }

  LayerCount FinishStrip(const OpenStrip& strip) const override {
    return MoveInRows(strip.moves, strip.tiles);
  }

 private:
  int ply_;
};

}  // namespace

absl::StatusOr<std::vector<LayerCount>> SweepForwards(SweepContext& context) {
  const int cells = context.game().cells();
  NOUGHTS_ASSIGN_OR_RETURN(const auto sweeper, Sweeper::Create(context, SweepDirection::kForwards));
  Progress progress(context.resources(), "sweep", sweeper->Work(0, cells));

  std::vector<LayerCount> layers;
  for (int ply = 0; ply <= cells && (ply == 0 || layers.back().lineless.positions > 0); ++ply) {
    const auto make = [&]() -> absl::StatusOr<StepResult> {
      NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count,
                               sweeper->Step(ply, ForwardStep(ply), progress));
      StepResult found = {count.lineless.positions, count.lineless.classes, count.ended.positions,
                          count.ended.classes};
      context.cluster().Sum(found);
      return found;
    };
    NOUGHTS_ASSIGN_OR_RETURN(const StepResult found, context.Step(Stage::kCensus, make));
    layers.push_back({{found.at(0), found.at(1)}, {found.at(2), found.at(3)}});
    progress.Reach(sweeper->Work(0, ply));
  }
  return layers;
}

}  // namespace noughts::internal
