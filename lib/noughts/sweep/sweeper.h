#ifndef NOUGHTS_SWEEP_SWEEPER_H_
#define NOUGHTS_SWEEP_SWEEPER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/base/progress.h"
#include "noughts/sweep/half.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/weights.h"
#include "noughts/sweep/win_masks.h"

namespace noughts::internal {

// A strip that the solver has finished. A bit is set where the player who moved last gets their
// aim. It means nothing where either player has a line.
struct SolvedStrip {
  Slice slice;
  Tiles tiles;
  int rows;
  int columns;
  ByPlayer<const uint16_t*> slot_of_row;
  ByPlayer<const Row*> lines;  // By slot.
};

// What a backward sweep asks: `winner` aims to win, and the other player not to lose.
struct Aim {
  Mark winner;
  int last_ply;                                     // No game goes on beyond it.
  std::function<void(const SolvedStrip&)> observe;  // Threads call it at once.
  // As PlyWork::finished.
  std::function<absl::Status(const Block& block, int first, int end)> finished;
};

// Makes each ply from its neighbour.
class Sweeper {
 public:
  // All the ranks make one.
  static absl::StatusOr<std::unique_ptr<Sweeper>> Create(SweepContext& context, SweepDirection way);

  static int ThreadsFor(const Layout& layout, const Resources& resources);

  // The memory that one takes, beside its store's.
  static uint64_t Bytes(const Layout& layout, int threads);

  // The work that this rank's steps to these plies report to their progress.
  uint64_t Work(int first_ply, int last_ply) const;

  const Half& a() const { return a_; }
  const Half& b() const { return b_; }

  // Replaces the ply before with this one, or with an aim the ply after. Backwards, it counts as
  // `lineless` the positions without a line in which the mover gets their aim. The counts are this
  // rank's.
  absl::StatusOr<LayerCount> Step(int ply, const Aim* aim, Progress& progress);

 private:
  struct alignas(64) Worker {
    Row* slice = nullptr;
    ByPlayer<Row*> lines;
    std::vector<Measure> measures;
    LayerCount count;
  };

  Sweeper(SweepContext& context, SweepDirection way, Store& store, Pages scratch);

  int step() const { return aim_ == nullptr ? 1 : -1; }
  Mark MoverOf(int ply) const;
  std::optional<Block> SourceOf(int ply, StoneCounts a) const;
  std::vector<std::vector<Pass>> OrderPasses(int ply) const;
  absl::Status MakeBand(const Pass& pass, int index, Worker& worker);
  absl::Status FinishStrip(const Pass& pass, int index, Worker& worker);

  const Layout& layout_;
  Store& store_;
  const int ranks_;
  const bool misere_;
  const Half a_;
  const Half b_;
  const WinMasks win_masks_;
  const Weights weights_;
  const Pages scratch_;
  std::vector<Worker> workers_;
  const Aim* aim_ = nullptr;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_SWEEPER_H_
