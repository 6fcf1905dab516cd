#ifndef NOUGHTS_SWEEP_BACKWARD_SWEEP_H_
#define NOUGHTS_SWEEP_BACKWARD_SWEEP_H_

// The solver's sweep. It goes from the last ply to the first twice: one player aims to win, and the
// other not to lose.

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

// A finished strip. A bit is set where the player who moved last gets their aim. It means nothing
// where either player has a line.
struct SolvedStrip {
  Slice slice;
  Tiles tiles;
  int rows;
  int columns;
  ByPlayer<StripLines> lines;
};

// One step of a backward sweep.
struct Aim {
  Mark winner;
  int ply;
};

// Takes something from a backward sweep. All the ranks make the same calls, but for Observe.
class SweepListener {
 public:
  virtual ~SweepListener() = default;

  virtual absl::Status Start(const Sweeper& sweeper) = 0;

  // These four are left out for a step that an earlier run took.
  virtual absl::Status BeginStep(Aim /*aim*/) { return absl::OkStatus(); }
  // Threads call this at once.
  virtual void Observe(Aim aim, const SolvedStrip& strip) = 0;
  // As PlyWork::finished.
  virtual absl::Status Finished(Aim /*aim*/, const Block& /*block*/, int /*first*/, int /*end*/) {
    return absl::OkStatus();
  }
  // Appends what a checkpoint must keep of the step.
  virtual void Report(Aim aim, StepResult& result) = 0;

  // Takes that back, from this run or an earlier one. Returns the words that follow it.
  virtual std::span<const uint64_t> Keep(Aim aim, std::span<const uint64_t> result) = 0;
};

// By who aims to win, and by ply: the positions in progress in which the mover gets their aim.
using AimCounts = ByPlayer<std::vector<uint64_t>>;

// No game goes on beyond `last_ply`.
absl::StatusOr<AimCounts> SweepBackwards(SweepContext& context, int first_ply, int last_ply,
                                         std::span<SweepListener* const> listeners);

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_BACKWARD_SWEEP_H_
