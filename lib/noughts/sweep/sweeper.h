#pragma once

// What the forward and the backward sweep ask of a layout: the making of one ply from its
// neighbour.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/progress.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/sweep_sizes.h"

namespace noughts::internal {

// X's cells in the low 32 bits, and O's in the high.
using PackedStones = uint64_t;

// One step of a backward sweep.
struct Aim {
  Mark winner;
  int ply;
  Stage stage;
  int horizon;
};

// A finished strip. A bit is set where the player who moved last gets their aim.
struct SolvedStrip {
  Slice slice;
  Tiles tiles;
  int rows;
  // The bits of a row that a table must hold. It is only for the plies that are counted.
  absl::FunctionRef<Row(int row)> wanted;
};

class Sweeper;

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

using Listeners = std::span<SweepListener* const>;

// A step of a backward sweep, and who is told of it.
struct SolveStep {
  Aim aim;
  Listeners listeners;
  // For a count in free play without flanks: the bits that would be set if the mover got their aim
  // in no position. The boards that have a line are a known part of them.
  uint64_t most_set_bits;

  // The horizon is made from no other ply.
  bool first() const { return aim.ply == aim.horizon; }

  // The horizon's boards without a line are as draws, which suit the mover who aims not to lose.
  // This is a word of the positions in which the mover gets their aim before any move is tried.
  uint64_t FirstWord() const {
    return first() && MoverAt(aim.ply) != aim.winner ? ~uint64_t{0} : 0;
  }

  void Observe(const SolvedStrip& strip) const;
  absl::Status Finished(const Block& block, int first_strip, int end_strip) const;
};

// All the ranks make one, and make the same calls. Its counts are those of all the ranks.
class Sweeper {
 public:
  static absl::StatusOr<std::unique_ptr<Sweeper>> Create(SweepContext& context, SweepDirection way);

  virtual ~Sweeper() = default;

  // The work that all the ranks report to their progress in making a ply.
  virtual uint64_t Work(int ply) const = 0;

  // Forwards: replaces the ply before with this one.
  virtual absl::StatusOr<LayerCount> Count(int ply, Progress& progress) = 0;

  // Backwards: replaces the ply after with this one. Of its positions in progress, it counts those
  // in which the mover gets their aim; but under gravity the others, as not all have a bit.
  virtual absl::StatusOr<uint64_t> Solve(const SolveStep& step, Progress& progress) = 0;

  // The patterns of a class of half A (0) or B (1), in order. Gravity has no halves.
  virtual std::vector<PackedStones> Patterns(int /*half*/, StoneCounts /*counts*/) const {
    return {};
  }
};

// The sweep of a game in which every empty cell is a move. docs/algorithms.md explains it.

absl::StatusOr<std::unique_ptr<Sweeper>> NewFreePlaySweeper(SweepContext& context,
                                                            SweepDirection way);

// `threads` are the most that may be used.
SweepSizes SizesOf(const Layout& layout, const SweepGoal& goal, int threads, int ranks);

// The sweep under gravity, which docs/gravity.md explains. Backwards, it needs the census of the
// plies that are counted to have been swept in the same context.
absl::StatusOr<std::unique_ptr<Sweeper>> NewGravitySweeper(SweepContext& context,
                                                           SweepDirection way);

}  // namespace noughts::internal
