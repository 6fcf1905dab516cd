#ifndef NOUGHTS_SWEEP_SWEEPER_H_
#define NOUGHTS_SWEEP_SWEEPER_H_

// What the forward and the backward sweep share: the making of one ply from its neighbour.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/base/progress.h"
#include "noughts/sweep/half.h"
#include "noughts/sweep/kernel.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/weights.h"
#include "noughts/sweep/win_masks.h"

namespace noughts::internal {

// Where one player has a line in a strip.
struct StripLines {
  const WinMasks::RowIndex* index = nullptr;
  const Row* by_slot = nullptr;

  const Row& OfRow(int row) const { return by_slot[index->slot_of_row[row]]; }
};

// A strip that has had its moves in half B, and waits for those in half A.
struct OpenStrip {
  Slice slice;
  Tiles tiles;
  int rows;
  int columns;
  const RowMoves& moves;  // It has the lines of the player who moved last.
  absl::FunctionRef<StripLines(Mark player)> find_lines;
};

// What a sweep in one direction does for itself in a step.
class SweepStep {
 public:
  virtual ~SweepStep() = default;

  // For the sweep's first ply, which is made from no other: what every word of it starts as.
  virtual std::optional<uint64_t> FirstWord() const = 0;
  // Threads call this at once.
  virtual LayerCount FinishStrip(const OpenStrip& strip) const = 0;
  // As PlyWork::finished.
  virtual absl::Status Finished(const Block& /*block*/, int /*first*/, int /*end*/) const {
    return absl::OkStatus();
  }
};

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

  // Replaces the ply before with this one, or backwards the ply after. The counts are this rank's.
  absl::StatusOr<LayerCount> Step(int ply, const SweepStep& step, Progress& progress);

 private:
  using Masks = std::vector<WinMasks::Mask<uint32_t>>;

  struct alignas(64) Worker {
    Row* slice = nullptr;
    ByPlayer<Row*> lines;
    std::vector<Row> completions;
    std::vector<Measure> measures;
    LayerCount count;
  };

  static absl::StatusOr<Masks> ListMasks(const Game& game, SweepDirection way);

  Sweeper(SweepContext& context, SweepDirection way, const Masks& masks, Store& store,
          Pages scratch);

  // Whose move lies between a ply and the one that it is made from.
  Mark MoverOf(int ply) const { return MoverAt(forwards_ ? ply - 1 : ply); }
  std::vector<std::vector<Pass>> OrderPasses(int ply, bool first) const;
  absl::Status MakeBand(const Pass& pass, int index, uint64_t fill, Worker& worker);
  absl::Status FinishStrip(const Pass& pass, int index, const SweepStep& step, Worker& worker);

  const Layout& layout_;
  Store& store_;
  const int ranks_;
  const bool forwards_;
  const Half a_;
  const Half b_;
  const WinMasks win_masks_;
  const Weights weights_;
  const Pages scratch_;
  std::vector<Worker> workers_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_SWEEPER_H_
