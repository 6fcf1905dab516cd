#ifndef NOUGHTS_SWEEP_SWEEP_CONTEXT_H_
#define NOUGHTS_SWEEP_SWEEP_CONTEXT_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/sweep/cluster.h"
#include "noughts/sweep/store.h"

namespace noughts::internal {

inline bool CanSweep(const Game& game) {
  return !game.rules().gravity && game.cells() <= kMaxSweepCells;
}

// A solve's three sweeps. Checkpoints hold these numbers.
enum class Stage : uint8_t { kCensus, kXAimsToWin, kOAimsToWin };

// What a step has found, in a form that a checkpoint can keep.
using StepResult = std::vector<uint64_t>;

// Where one game's sweeps run. As it stands: in this process's memory, with no checkpoints.
class SweepContext {
 public:
  // It takes any game, but the calls about a sweep are only for those that CanSweep.
  SweepContext(const Game& game, Resources resources);
  virtual ~SweepContext() = default;

  const Game& game() const { return game_; }
  const Layout& layout() const { return *layout_; }
  const Resources& resources() const { return resources_; }
  virtual int threads() const;
  virtual Cluster& cluster() { return alone_; }

  // The most memory that sweeps in memory take, with or without a table to save.
  uint64_t Bytes(bool saving) const;

  // Made on first use, and kept until Release.
  virtual absl::StatusOr<Store*> store();
  virtual void Release() { store_.reset(); }

  // Takes a job's next step; or, if an earlier run took it, gives what that found.
  using Maker = absl::FunctionRef<absl::StatusOr<StepResult>()>;
  virtual absl::StatusOr<StepResult> Step(Stage /*stage*/, Maker make) { return make(); }

  // Where an unfinished table lasts from one run to the next, if anywhere.
  virtual std::optional<std::string> table_draft() const { return std::nullopt; }

 private:
  const Game game_;
  const std::unique_ptr<const Layout> layout_;
  const Resources resources_;
  Cluster alone_;
  std::unique_ptr<Store> store_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_SWEEP_CONTEXT_H_
