#include "noughts/sweep/sweeper.h"

#include "noughts/base/status_macros.h"

namespace noughts::internal {

void SolveStep::Observe(const SolvedStrip& strip) const {
  for (SweepListener* listener : listeners) listener->Observe(aim, strip);
}

absl::Status SolveStep::Finished(const Block& block, int first_strip, int end_strip) const {
  for (SweepListener* listener : listeners)
    NOUGHTS_RETURN_IF_ERROR(listener->Finished(aim, block, first_strip, end_strip));
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Sweeper>> Sweeper::Create(SweepContext& context,
                                                         SweepDirection way) {
  return context.game().rules().gravity ? NewGravitySweeper(context, way)
                                        : NewFreePlaySweeper(context, way);
}

}  // namespace noughts::internal
