#include "noughts/sweep/sweeper.h"

#include <algorithm>
#include <array>
#include <utility>

#include "noughts/base/pages.h"
#include "noughts/base/status_macros.h"
#include "noughts/sweep/gravity/gravity_kernel.h"
#include "noughts/sweep/gravity/gravity_plan.h"
#include "noughts/sweep/gravity/side_lists.h"
#include "noughts/sweep/kernel.h"

namespace noughts::internal {
namespace {

constexpr Row kNoRow = {};

// The lists by which a block's rows, or its columns, are gathered from one input.
const PlaceLists& ListsFor(Link link, const SideList& list, Link own_side) {
  if (link == Link::kCentre) return list.by_centre;
  if (link == Link::kCensus) return list.in_census;
  return link == own_side ? list.moves : list.unmoved;
}

void AddGathers(const std::vector<const Row*>& tiles, const PlaceLists& lists,
                std::vector<Gather>& gathers) {
  for (int list = 0; list < lists.lists(); ++list) gathers.push_back({tiles.data(), lists[list]});
}

class GravitySweeper final : public Sweeper {
 public:
  GravitySweeper(SweepContext& context, SweepDirection way, Store& store, Pages scratch)
      : context_(context),
        layout_(context.gravity_layout()),
        store_(store),
        way_(way),
        lists_(layout_, way, context.threads(), context.cache_bytes()),
        scratch_(std::move(scratch)),
        workers_(context.threads()) {
    Row* rows = scratch_.as<Row>();
    for (Worker& worker : workers_) {
      worker.slice = std::exchange(rows, rows + ScratchRows(context.sizes()));
      worker.lines = worker.slice + ScratchRows(context.sizes()) / 2;
    }
  }

  // For each thread: a slice, and as many slots with one more.
  static size_t ScratchRows(const SweepSizes& sizes) {
    return 2 * (static_cast<size_t>(sizes.longest_slice) * kGravityTileSide + 1);
  }

  uint64_t Work(int ply) const override {
    uint64_t tiles = 0;
    for (const Block& block : layout_.Layer(way_, ply)) tiles += block.tiles();
    return tiles;
  }

  absl::StatusOr<LayerCount> Count(int ply, Progress& progress) override {
    NOUGHTS_ASSIGN_OR_RETURN(
        LayerCount count,
        MakePly({way_, ply, ply == 0, context_.goal().solves}, nullptr, progress));
    for (PositionCount* each : {&count.lineless, &count.ended})
      each->classes = (each->positions + each->classes) / 2;
    return count;
  }

  absl::StatusOr<uint64_t> Solve(const SolveStep& step, Progress& progress) override {
    const bool counted =
        !step.first() && step.aim.ply <= context_.goal().LastCountedPly(layout_.game().cells());
    NOUGHTS_ASSIGN_OR_RETURN(const LayerCount count,
                             MakePly({way_, step.aim.ply, step.first(), counted}, &step, progress));
    return count.lineless.positions;
  }

 private:
  // A block that is being made.
  struct OpenBlock {
    const BlockStep* step = nullptr;
    std::shared_ptr<const SideList> rows;
    std::shared_ptr<const SideList> columns;

    bool is_own_mirror() const { return step->block.a == step->block.b; }
    uint64_t weight() const { return is_own_mirror() ? 1 : 2; }
  };

  struct alignas(64) Worker {
    Row* slice = nullptr;
    Row* lines = nullptr;
    std::array<std::vector<const Row*>, kDrafts> tiles;  // By link, as a Gather has them.
    std::vector<Gather> gathers;
    LayerCount count;  // In place of the classes, it has the symmetric positions.

    std::vector<const Row*>& TilesOf(Link link) { return tiles[static_cast<size_t>(link)]; }
    void Borrow(Link link, Tiles from) {
      TilesOf(link).assign(1, &kNoRow);
      TilesOf(link).insert(TilesOf(link).end(), from.begin(), from.end());
    }
  };

  absl::StatusOr<LayerCount> MakePly(const GravityPly& ply, const SolveStep* solve,
                                     Progress& progress) {
    for (const StepGroup& group : PlanPly(layout_, ply, context_.sizes().group_tiles)) {
      NOUGHTS_RETURN_IF_ERROR(MakeGroup(ply, group.steps, solve, progress));
      for (const Block& block : group.spent) store_.Drop(block);
    }
    LayerCount count;
    for (Worker& worker : workers_) count += std::exchange(worker.count, {});
    return SumOverRanks(count, context_.cluster());
  }

  // A pass by bands for each draft, and then one by strips.
  static std::vector<Pass> PassesOf(const BlockStep& step) {
    std::vector<Pass> passes;
    passes.reserve(step.inputs.size() + 1);
    for (const BlockInput& input : step.inputs)
      passes.push_back({input.draft, Axis::kBand, input.source, input.axis, Use::kPeek});
    Block wide = step.block;
    wide.strips = step.all_strips;
    if (wide.strips > 0) passes.push_back({wide, Axis::kStrip});
    return passes;
  }

  absl::Status MakeGroup(const GravityPly& ply, std::span<const BlockStep> steps,
                         const SolveStep* solve, Progress& progress) {
    std::vector<std::vector<Pass>> chains(steps.size());
    std::ranges::transform(steps, chains.begin(), PassesOf);
    std::vector<OpenBlock> blocks(steps.size());
    const auto open = [&](int chain) {
      OpenBlock& block = blocks[chain];
      const BlockStep& step = *(block.step = &steps[chain]);
      block.rows = lists_.ListFor(ply, step.centre, step.block.a);
      block.columns =
          block.is_own_mirror() ? block.rows : lists_.ListFor(ply, step.centre, step.block.b);
    };
    const auto close = [&](int chain) { blocks[chain].rows = blocks[chain].columns = nullptr; };
    const auto run = [&](int worker, TaskId task) {
      const OpenBlock& block = blocks[task.chain];
      const BlockStep& step = *block.step;
      if (task.stage < std::ssize(step.inputs))
        return MakeDraftBand(block, step.inputs[task.stage], task.index, workers_[worker]);
      NOUGHTS_RETURN_IF_ERROR(MakeStrip(block, task.index, solve, workers_[worker]));
      progress.Advance(task.index < step.block.strips ? step.block.bands : 0);
      return progress.status();
    };
    const auto finished = [&](const Block& block, int first, int end) {
      return solve == nullptr ? absl::OkStatus() : solve->Finished(block, first, end);
    };
    return store_.Make({chains, false, static_cast<int>(workers_.size()),
                        PlyWork::ChainHooks{open, close}, run, finished});
  }

  absl::Status MakeDraftBand(const OpenBlock& block, const BlockInput& input, int index,
                             Worker& worker) {
    const SideList& columns = *block.columns;
    const int band_rows = std::min(kGravityTileSide, input.draft_rows - index * kGravityTileSide);
    std::vector<const Row*>& source = worker.TilesOf(input.link);
    absl::Status status;
    const auto gather = [&](Tiles tiles) {
      worker.Borrow(input.link, tiles);
      if (input.axis == Axis::kBand) {
        TurnSquares(tiles, band_rows, worker.slice);
        for (size_t i = 0; i < tiles.size(); ++i)
          source[i + 1] = worker.slice + i * kGravityTileSide;
      }
      worker.gathers.clear();
      AddGathers(source, ListsFor(input.link, columns, Link::kColumnSide), worker.gathers);
      status = store_.Visit({input.draft, Axis::kBand, index}, Use::kCreate, [&](Tiles band) {
        GatherAndTurn(worker.gathers, columns.size, band_rows, band);
      });
      if (input.link == Link::kColumnSide) CountWon(block, columns, source, worker);
    };
    NOUGHTS_RETURN_IF_ERROR(store_.Visit({input.source, input.axis, index}, Use::kPeek, gather));
    return status;
  }

  // A position with a line within one side has no place in a block, so it is only counted.
  static void CountWon(const OpenBlock& block, const SideList& list,
                       const std::vector<const Row*>& source, Worker& worker) {
    worker.gathers.clear();
    AddGathers(source, list.won, worker.gathers);
    worker.count.ended.positions += block.weight() * CountGathered(worker.gathers, list.won.size());
  }

  // Takes a strip of each draft from `input` on, and then makes the block's.
  absl::Status MakeStrip(const OpenBlock& block, int index, const SolveStep* solve, Worker& worker,
                         size_t input = 0) {
    const BlockStep& step = *block.step;
    if (input < step.inputs.size()) {
      absl::Status status;
      NOUGHTS_RETURN_IF_ERROR(store_.Visit(
          {step.inputs[input].draft, Axis::kStrip, index}, Use::kTake, [&](Tiles tiles) {
            worker.Borrow(step.inputs[input].link, tiles);
            status = MakeStrip(block, index, solve, worker, input + 1);
          }));
      return status;
    }
    const Slice strip = {step.block, Axis::kStrip, index};
    const auto finish = [&](Tiles tiles) {
      worker.gathers.clear();
      for (const BlockInput& each : step.inputs) {
        if (each.link == Link::kCensus) continue;
        AddGathers(worker.TilesOf(each.link), ListsFor(each.link, *block.rows, Link::kRowSide),
                   worker.gathers);
      }
      solve == nullptr ? CountStrip(block, strip, tiles, worker)
                       : SolveStrip(block, strip, *solve, tiles, worker);
    };
    if (index < step.block.strips) return store_.Visit(strip, Use::kCreate, finish);
    finish({});
    return absl::OkStatus();
  }

  static StripMask MaskOf(const OpenBlock& block, int strip, Worker& worker) {
    const HeldParts& rows = block.rows->lines;
    const HeldParts& columns = block.columns->lines;
    FindLines(rows.parts, &columns.completions[static_cast<size_t>(strip) * columns.all_parts],
              worker.lines);
    StripMask mask = {rows.slot_of_row.data(), worker.lines, {}};
    for (int word = 0; word < Row::kWords; ++word) {
      const int kept = block.columns->kept - strip * kGravityTileSide - word * 64;
      mask.columns.words[word] = kept >= 64 ? 0 : ~uint64_t{0} << std::max(kept, 0);
    }
    return mask;
  }

  static bool Has(const OpenBlock& block, Link link) {
    return std::ranges::count(block.step->inputs, link, &BlockInput::link) > 0;
  }

  static void CountStrip(const OpenBlock& block, const Slice& strip, Tiles tiles, Worker& worker) {
    const std::optional<int> diagonal =
        block.is_own_mirror() ? std::optional(strip.index * kGravityTileSide) : std::nullopt;
    ReachedCount count = ReachRows(worker.gathers, block.rows->size,
                                   MaskOf(block, strip.index, worker), diagonal, tiles);
    if (strip.block.ply == 0) {
      tiles.front()->words.front() = 1;  // The empty board.
      count = {{1, 1}, {1, 1}};
    }
    const auto& [positions, symmetric] = count;
    worker.count += {{block.weight() * positions.lineless, symmetric.lineless},
                     {block.weight() * (positions.all - positions.lineless),
                      symmetric.all - symmetric.lineless}};
    if (Has(block, Link::kRowSide))
      CountWon(block, *block.rows, worker.TilesOf(Link::kRowSide), worker);
  }

  // It counts as `lineless` the positions in progress in which the last mover gets their aim.
  static void SolveStrip(const OpenBlock& block, const Slice& strip, const SolveStep& solve,
                         Tiles tiles, Worker& worker) {
    const int rows = block.rows->size;
    const StripMask mask = MaskOf(block, strip.index, worker);
    SolveGathered(worker.gathers, rows, mask, solve.FirstWord(), tiles);
    if (Has(block, Link::kCensus)) {
      const Gather census = {worker.TilesOf(Link::kCensus).data(), block.rows->in_census[0]};
      worker.count.lineless.positions +=
          block.weight() * CountReached(census, rows, mask, tiles, worker.slice);
    }
    solve.Observe({strip, tiles, rows, [&](int row) { return worker.slice[row]; }});
  }

  SweepContext& context_;
  const GravityLayout& layout_;
  Store& store_;
  const SweepDirection way_;
  SideLists lists_;
  const Pages scratch_;
  std::vector<Worker> workers_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Sweeper>> NewGravitySweeper(SweepContext& context,
                                                           SweepDirection way) {
  if (context.sizes().longest_slice > RowPlace::kMostTiles)
    return absl::OutOfRangeError("this board has too many patterns of a side for the sweep");
  absl::StatusOr<Pages> scratch = Pages::Reserve(
      context.threads() * GravitySweeper::ScratchRows(context.sizes()) * sizeof(Row));
  const absl::StatusOr<Store*> store = context.store();
  absl::Status status = scratch.status();
  status.Update(store.status());
  NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(status));
  ReturnFreedMemory();
  return std::make_unique<GravitySweeper>(context, way, **store, *std::move(scratch));
}

}  // namespace noughts::internal
