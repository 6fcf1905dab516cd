#include "noughts/sweep/sweep.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/meter.h"
#include "noughts/base/pages.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/half.h"
#include "noughts/sweep/kernel.h"
#include "noughts/sweep/schedule.h"
#include "noughts/sweep/weights.h"
#include "noughts/sweep/win_masks.h"

namespace noughts::internal {
namespace {

uint64_t TilesIn(const std::vector<Block>& blocks) {
  uint64_t tiles = 0;
  for (const Block& block : blocks) tiles += block.tiles();
  return tiles;
}

// A thread is worth starting for about a millisecond of work in a ply.
int ThreadsFor(const Layout& layout, const Resources& resources) {
  constexpr uint64_t kBytesPerThread = uint64_t{1} << 20;
  const uint64_t useful = layout.PeakTiles() * TileBytes(layout.symmetries()) / kBytesPerThread;
  return useful <= 1 ? 1 : static_cast<int>(std::min<uint64_t>(useful, ThreadLimit(resources)));
}

// A thread's own memory, in Rows: a band or a strip, then the lines of each slot.
size_t SliceRows(const Layout& layout) {
  return std::max(layout.a().LargestClass(), layout.b().LargestClass()) + layout.tile_side();
}

size_t ScratchRows(const Layout& layout) { return SliceRows(layout) + WinMasks::kMaxSlots; }

struct alignas(64) Worker {
  Row* slice = nullptr;
  Row* lines = nullptr;
  std::vector<Measure> measures;
  LayerCount count;
};

// One pass over a block: moves in half B by bands, or moves in half A and the win masks by strips.
struct Pass {
  Block block;
  Axis axis;
};

class Sweeper {
 public:
  Sweeper(const Game& game, const Layout& layout, Store& store, Row* scratch, int threads)
      : layout_(layout),
        store_(store),
        a_(layout.shape(), layout.a(), threads),
        b_(layout.shape(), layout.b(), threads),
        win_masks_(SmallRules(game).lines(), a_, b_, layout.symmetries()),
        weights_(layout.symmetries()),
        workers_(threads) {
    for (Worker& worker : workers_) {
      worker.slice = std::exchange(scratch, scratch + ScratchRows(layout));
      worker.lines = worker.slice + SliceRows(layout);
    }
  }

  // Replaces the ply before with this one.
  absl::StatusOr<LayerCount> Step(int ply, Meter& meter) {
    const std::vector<std::vector<Pass>> passes = OrderPasses(ply);
    std::vector<Chain> chains;
    for (const std::vector<Pass>& chain : passes) {
      chains.emplace_back();
      for (const auto& [block, axis] : chain) {
        chains.back().push_back(axis == Axis::kBand ? block.bands : block.strips);
      }
    }
    const auto run = [&](int worker, TaskId task) {
      const Pass& pass = passes[task.chain][task.stage];
      const Slice slice = {pass.block, pass.axis, task.index};
      NOUGHTS_RETURN_IF_ERROR(pass.axis == Axis::kBand ? MakeBand(slice, workers_[worker])
                                                       : FinishStrip(slice, workers_[worker]));
      meter.Advance(slice.tiles());
      return meter.status();
    };
    NOUGHTS_RETURN_IF_ERROR(RunChains(chains, static_cast<int>(workers_.size()), run));
    LayerCount count;
    for (Worker& worker : workers_) count += std::exchange(worker.count, {});
    return count;
  }

 private:
  // A block comes from the block before with the same counts on half A, by a move in B, and from
  // the one with a stone fewer there, by a move in A. So the blocks in which the waiting player has
  // the same count on A form a chain. Going down it by the mover's count, each source has served
  // its move in A by the time that its move in B uses it up.
  std::vector<std::vector<Pass>> OrderPasses(int ply) const {
    const Mark mover = MoverAt(ply - 1);
    std::vector<std::vector<Block>> groups(a_.size() + 1);
    for (const Block& block : layout_.Layer(ply))
      groups[block.a.of(Opponent(mover))].push_back(block);
    // Ending on the small chains keeps every thread busy.
    std::ranges::stable_sort(groups, std::greater(), TilesIn);
    std::vector<std::vector<Pass>> chains;
    for (const std::vector<Block>& group : groups) {
      chains.emplace_back();
      for (auto block = group.rbegin(); block != group.rend(); ++block) {
        chains.back().push_back({*block, Axis::kBand});
        chains.back().push_back({*block, Axis::kStrip});
      }
    }
    return chains;
  }

  absl::Status MakeBand(const Slice& band, Worker& worker) {
    const Block& block = band.block;
    const int symmetries = layout_.symmetries();
    const std::optional<Block> source = layout_.BlockAt(block.ply - 1, block.a);
    if (!source) {
      // No move in B leads here; ply 0 is the empty board, in every plane.
      Row fill;
      fill.words.fill(block.ply == 0 ? 1 : 0);
      return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
        for (Row* tile : tiles) std::fill_n(tile, layout_.tile_side(), fill);
      });
    }
    NOUGHTS_RETURN_IF_ERROR(
        store_.Visit({*source, Axis::kBand, band.index}, Use::kTake,
                     [&](Tiles tiles) { TurnBand(symmetries, tiles, worker.slice); }));
    return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
      MoveInColumns(symmetries, b_[block.b].arrivals[MoverAt(block.ply - 1)], worker.slice, tiles);
    });
  }

  absl::Status FinishStrip(const Slice& strip, Worker& worker) {
    const Block& block = strip.block;
    const Mark mover = MoverAt(block.ply - 1);
    const int symmetries = layout_.symmetries();
    if (const std::optional<Block> source =
            layout_.BlockAt(block.ply - 1, block.a.Plus(mover, -1))) {
      const Use use = layout_.BlockAt(block.ply, source->a) ? Use::kRead : Use::kTake;
      NOUGHTS_RETURN_IF_ERROR(
          store_.Visit({*source, Axis::kStrip, strip.index}, use,
                       [&](Tiles tiles) { CopyStrip(symmetries, tiles, worker.slice); }));
    }

    const PatternClass& rows = a_[block.a];
    const PatternClass& columns = b_[block.b];
    const int first_column = strip.index * layout_.tile_side();
    const std::span<const Pattern> rest = std::span(columns.patterns).subspan(first_column);
    std::array<Row, WinMasks::kMaxParts> completions;
    win_masks_.FindCompletions(rest.first(std::min<size_t>(rest.size(), layout_.tile_side())),
                               mover, completions.data());
    const WinMasks::RowIndex& index = win_masks_.Rows(block.a, mover);
    FindLines(index, completions.data(), worker.lines);
    weights_.MeasureStrip(rows.runs, columns.runs, first_column, worker.measures);

    return store_.Visit(strip, Use::kUpdate, [&](Tiles tiles) {
      worker.count += MoveInRows(
          {symmetries, rows.arrivals[mover], worker.slice, index, worker.lines, worker.measures},
          tiles);
    });
  }

  const Layout& layout_;
  Store& store_;
  const Half a_;
  const Half b_;
  const WinMasks win_masks_;
  const Weights weights_;
  std::vector<Worker> workers_;
};

}  // namespace

absl::StatusOr<std::vector<LayerCount>> Sweep(const Game& game, const Layout& layout, Store& store,
                                              const Resources& resources) {
  const int threads = ThreadsFor(layout, resources);
  NOUGHTS_ASSIGN_OR_RETURN(const Pages scratch,
                           Pages::Reserve(threads * ScratchRows(layout) * sizeof(Row)));
  uint64_t tiles = 0;
  for (int ply = 0; ply <= game.cells(); ++ply) tiles += TilesIn(layout.Layer(ply));
  Meter meter(resources, "sweep", 2 * tiles);

  Sweeper sweeper(game, layout, store, scratch.as<Row>(), threads);
  std::vector<LayerCount> layers;
  for (int ply = 0; ply <= game.cells() && (ply == 0 || layers.back().lineless.positions > 0);
       ++ply) {
    NOUGHTS_ASSIGN_OR_RETURN(layers.emplace_back(), sweeper.Step(ply, meter));
  }
  return layers;
}

uint64_t SweepBytes(const Layout& layout, const Resources& resources) {
  return Half::Bytes(layout.a()) + Half::Bytes(layout.b()) +
         ThreadsFor(layout, resources) * ScratchRows(layout) * sizeof(Row);
}

}  // namespace noughts::internal
