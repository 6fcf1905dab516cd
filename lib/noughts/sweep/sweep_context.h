#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/sweep/cluster.h"
#include "noughts/sweep/gravity/gravity_layout.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/sweep_sizes.h"

namespace noughts::internal {

// Whether a layout holds for the game's rules and size, if memory and disk allow.
bool CanSweep(const Game& game);

// A solve's sweeps. The last is one for each horizon. Checkpoints hold these numbers.
enum class Stage : uint8_t { kCensus, kXAimsToWin, kOAimsToWin, kHorizons };

// What a step has found, in a form that a checkpoint can keep.
using StepResult = std::vector<uint64_t>;

// Where one game's sweeps run. As it stands: in this process's memory, with no checkpoints.
class SweepContext {
 public:
  // It takes any game, but the calls about a sweep are only for those that CanSweep.
  SweepContext(Game game, Resources resources, SweepGoal goal = {}, int ranks = 1);
  virtual ~SweepContext() = default;

  const Game& game() const { return game_; }
  const Resources& resources() const { return resources_; }
  const SweepGoal& goal() const { return goal_; }
  virtual int threads() const { return sizes().threads; }
  virtual uint64_t cache_bytes() const { return sizes().cache_bytes; }
  virtual Cluster& cluster() { return alone_; }

  // These are worked out on first use, which is for one thread. A game has one of the layouts.
  const Layout& layout() const;
  const GravityLayout& gravity_layout() const;
  const SweepSizes& sizes() const;

  // The most memory that its sweeps take in memory.
  uint64_t Bytes() const;

  // Made on first use, and kept until Release.
  virtual absl::StatusOr<Store*> store();
  virtual void Release() { store_.reset(); }

  // Takes a job's next step; or, if an earlier run took it, gives what that found.
  using Maker = absl::FunctionRef<absl::StatusOr<StepResult>()>;
  virtual absl::StatusOr<StepResult> Step(Stage /*stage*/, int /*ply*/, Maker make) {
    return make();
  }

  // Where an unfinished table lasts from one run to the next, if anywhere.
  virtual std::optional<std::string> table_draft() const { return std::nullopt; }

 private:
  const Game game_;
  const Resources resources_;
  const SweepGoal goal_;
  const int ranks_;
  mutable std::unique_ptr<const Layout> layout_;
  mutable std::unique_ptr<const GravityLayout> gravity_layout_;
  mutable std::optional<SweepSizes> sizes_;
  Cluster alone_;
  std::unique_ptr<Store> store_;
};

}  // namespace noughts::internal
