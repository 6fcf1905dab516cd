#include "noughts/sweep/sweeper.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "noughts/base/pages.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/sweep/free_play/stone_orders.h"
#include "noughts/sweep/kernel.h"

namespace noughts::internal {
namespace {

using SweepMasks = std::vector<WinMasks::Mask<uint32_t>>;

uint64_t TilesIn(const std::vector<Block>& blocks) {
  uint64_t tiles = 0;
  for (const Block& block : blocks) tiles += block.tiles();
  return tiles;
}

int LargestClassOf(const Layout& layout) {
  return std::max(layout.a().LargestClass(), layout.b().LargestClass());
}

// A thread's own memory, in Rows: a band or a strip, then each player's lines for each slot.
size_t SliceRows(const Layout& layout) { return LargestClassOf(layout) + layout.tile_side(); }
size_t ScratchRows(const Layout& layout) { return SliceRows(layout) + 2 * WinMasks::kMaxSlots; }

// The backward sweep counts every board without a line. Under the exact rule no game reaches some
// of those, so it gives each set of stones that cannot be played a line of its own.
absl::StatusOr<SweepMasks> ListMasks(const Game& game, SweepDirection way) {
  const BitRules<1>& rules = SmallRules(game);
  const auto low = [](Bitboard<1> bits) { return static_cast<uint32_t>(bits.words[0]); };
  SweepMasks masks;
  for (size_t i = 0; i < rules.lines().size(); ++i)
    masks.push_back({low(rules.lines()[i]), low(rules.FlanksOf(i))});
  if (way == SweepDirection::kBackwards && rules.has_flanks()) {
    NOUGHTS_ASSIGN_OR_RETURN(const StoneOrders orders, StoneOrders::Create(game));
    for (const uint32_t set : orders.UnreachableSets()) masks.push_back({set, ~set});
  }
  return masks;
}

class FreePlaySweeper final : public Sweeper {
 public:
  FreePlaySweeper(SweepContext& context, SweepDirection way, const SweepMasks& masks, Store& store,
                  Pages scratch)
      : layout_(context.layout()),
        store_(store),
        cluster_(context.cluster()),
        way_(way),
        misere_(context.game().misere()),
        a_(layout_.planes(), layout_.a(), way, context.threads()),
        b_(layout_.planes(), layout_.b(), way, context.threads()),
        win_masks_(masks, a_, b_, layout_.symmetries()),
        weights_(layout_.symmetries()),
        scratch_(std::move(scratch)),
        workers_(context.threads()) {
    Row* rows = scratch_.as<Row>();
    for (Worker& worker : workers_) {
      worker.slice = std::exchange(rows, rows + ScratchRows(layout_));
      worker.lines[Mark::kX] = worker.slice + SliceRows(layout_);
      worker.lines[Mark::kO] = worker.lines[Mark::kX] + WinMasks::kMaxSlots;
      worker.completions.resize(win_masks_.parts());
    }
  }

  uint64_t Work(int ply) const override { return 2 * TilesIn(layout_.Layer(ply)); }

  absl::StatusOr<LayerCount> Count(int ply, Progress& progress) override {
    // Ply 0 is the empty board, in every plane.
    return MakePly({ply, ply == 0, ply == 0 ? 1U : 0U, nullptr}, progress);
  }

  absl::StatusOr<uint64_t> Solve(const SolveStep& step, Progress& progress) override {
    NOUGHTS_ASSIGN_OR_RETURN(
        const LayerCount count,
        MakePly({step.aim.ply, step.first(), step.FirstWord(), &step}, progress));
    return layout_.has_flanks() ? count.lineless.positions
                                : step.most_set_bits - count.lineless.positions;
  }

  std::vector<PackedStones> Patterns(int half, StoneCounts counts) const override {
    const Half& own = half == 0 ? a_ : b_;
    std::vector<PackedStones> patterns;
    for (const Pattern pattern : own[counts].patterns)
      patterns.push_back(own.OnBoard(pattern.x) | PackedStones{own.OnBoard(pattern.o)} << 32);
    return patterns;
  }

 private:
  struct Ply {
    int number;
    bool first;
    uint64_t fill;           // For each word of a band that has no move in half B.
    const SolveStep* solve;  // Null for the census.
  };

  struct alignas(64) Worker {
    Row* slice = nullptr;
    ByPlayer<Row*> lines;
    std::vector<Row> completions;
    std::vector<Measure> measures;
    LayerCount count;
  };

  absl::StatusOr<LayerCount> MakePly(const Ply& ply, Progress& progress) {
    const std::vector<std::vector<Pass>> chains = OrderPasses(ply);
    const auto run = [&](int worker, TaskId task) {
      const Pass& pass = chains[task.chain][task.stage];
      NOUGHTS_RETURN_IF_ERROR(pass.axis == Axis::kBand
                                  ? MakeBand(pass, task.index, ply.fill, workers_[worker])
                                  : FinishStrip(pass, task.index, ply.solve, workers_[worker]));
      progress.Advance(Slice{pass.block, pass.axis, task.index}.tiles());
      return progress.status();
    };
    const auto finished = [&](const Block& block, int first, int end) {
      return ply.solve == nullptr ? absl::OkStatus() : ply.solve->Finished(block, first, end);
    };
    NOUGHTS_RETURN_IF_ERROR(store_.Make(
        {chains, ply.first, static_cast<int>(workers_.size()), std::nullopt, run, finished}));
    LayerCount count;
    for (Worker& worker : workers_) count += std::exchange(worker.count, {});
    return SumOverRanks(count, cluster_);
  }

  // A block comes from the neighbouring ply's block with the same counts on half A, by a move in B,
  // and from the one that differs by a stone there, by a move in A. So the blocks in which the
  // waiting player has the same count on A form a chain. Going along it by the mover's count, each
  // source has served its move in A by the time that its move in B uses it up.
  std::vector<std::vector<Pass>> OrderPasses(const Ply& ply) const {
    const bool forwards = way_ == SweepDirection::kForwards;
    const int back = forwards ? -1 : 1;
    const Mark mover = MoverBetween(way_, ply.number);
    const auto source = [&](StoneCounts a) {
      return ply.first ? std::nullopt : layout_.BlockAt(ply.number + back, a);
    };
    std::vector<std::vector<Block>> groups(a_.size() + 1);
    for (const Block& block : layout_.Layer(ply.number))
      groups[block.a.of(Opponent(mover))].push_back(block);
    // Ending on the small chains keeps every thread busy.
    std::ranges::stable_sort(groups, std::greater(), TilesIn);
    std::vector<std::vector<Pass>> chains;
    for (std::vector<Block>& group : groups) {
      if (forwards) std::ranges::reverse(group);
      chains.emplace_back();
      for (const Block& block : group) {
        const StoneCounts other = block.a.Plus(mover, back);
        chains.back().push_back({block, Axis::kBand, source(block.a), Axis::kBand, Use::kTake});
        chains.back().push_back({block, Axis::kStrip, source(other), Axis::kStrip,
                                 layout_.BlockAt(ply.number, other) ? Use::kRead : Use::kTake});
      }
    }
    return chains;
  }

  // What this thread will most likely read in its next task.
  std::vector<Row*> LaterSource(const Pass& pass, int index) {
    if (!pass.source) return {};
    return store_.LocateNext({*pass.source, pass.source_axis, index});
  }

  absl::Status MakeBand(const Pass& pass, int index, uint64_t fill, Worker& worker) {
    const Block& block = pass.block;
    const Slice band = {block, Axis::kBand, index};
    const int symmetries = layout_.symmetries();
    const Mark mover = MoverBetween(way_, block.ply);
    if (!pass.source) {
      Row row;
      row.words.fill(fill);
      return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
        for (Row* tile : tiles) std::fill_n(tile, layout_.tile_side(), row);
      });
    }
    NOUGHTS_RETURN_IF_ERROR(
        store_.Visit({*pass.source, Axis::kBand, index}, pass.source_use,
                     [&](Tiles tiles) { TurnBand(symmetries, tiles, worker.slice); }));
    const std::vector<Row*> later = LaterSource(pass, index);
    return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
      MoveInColumns(symmetries, b_[block.b].move_sources[mover], worker.slice, tiles, later);
    });
  }

  absl::Status FinishStrip(const Pass& pass, int index, const SolveStep* solve, Worker& worker) {
    const Block& block = pass.block;
    const Slice strip = {block, Axis::kStrip, index};
    const int symmetries = layout_.symmetries();
    if (pass.source) {
      NOUGHTS_RETURN_IF_ERROR(
          store_.Visit({*pass.source, Axis::kStrip, index}, pass.source_use,
                       [&](Tiles tiles) { CopyStrip(symmetries, tiles, worker.slice); }));
    }

    const PatternClass& rows = a_[block.a];
    weights_.MeasureStrip(rows.runs, b_[block.b].runs, index * layout_.tile_side(),
                          worker.measures);
    const Mark moved_last = MoverAt(block.ply - 1);
    const MoveSources none;
    const std::vector<Row*> later = LaterSource(pass, index);
    const RowMoves moves = {symmetries,
                            pass.source ? rows.move_sources[MoverBetween(way_, block.ply)] : none,
                            worker.slice,
                            FindLinesOf(moved_last, strip, worker),
                            worker.lines[moved_last],
                            worker.measures,
                            later};
    return store_.Visit(strip, Use::kUpdate, [&](Tiles tiles) {
      if (solve == nullptr) {
        worker.count += MoveInRows(moves, tiles);
      } else {
        SolveStrip(*solve, strip, moves, tiles, worker);
      }
    });
  }

  // It counts as `lineless` the set bits; or if the lines have flanks, the positions without a line
  // in which the mover gets their aim. Only that, and a table, need the mover's lines.
  void SolveStrip(const SolveStep& solve, const Slice& strip, const RowMoves& moves, Tiles tiles,
                  Worker& worker) {
    const Mark mover = MoverAt(strip.block.ply);
    const WinMasks::RowIndex* movers =
        layout_.has_flanks() ? &FindLinesOf(mover, strip, worker) : nullptr;
    const uint64_t set_bits = SolveRows(moves, misere_, tiles);
    worker.count.lineless.positions +=
        movers == nullptr ? set_bits
                          : CountClearWithoutLines(moves, *movers, worker.lines[mover], tiles);

    Row columns{};
    for (int word = 0; word < Row::kWords; ++word) {
      const int rest = static_cast<int>(ColumnsOf(strip).size()) - word / moves.symmetries * 64;
      columns.words[word] = rest >= 64 ? ~uint64_t{0} : (uint64_t{1} << std::max(rest, 0)) - 1;
    }
    const auto without_lines = [&](int row) {
      if (movers == nullptr) movers = &FindLinesOf(mover, strip, worker);
      const Row& own = worker.lines[mover][movers->slot_of_row[row]];
      const Row& others = moves.lines[moves.index.slot_of_row[row]];
      Row bits = columns;
      for (int word = 0; word < Row::kWords; ++word)
        bits.words[word] &= ~(own.words[word] | others.words[word]);
      return bits;
    };
    const auto rows = static_cast<int>(a_[strip.block.a].patterns.size());
    solve.Observe({strip, tiles, rows, without_lines});
  }

  std::span<const Pattern> ColumnsOf(const Slice& strip) const {
    const size_t side = layout_.tile_side();
    const auto columns = std::span(b_[strip.block.b].patterns).subspan(strip.index * side);
    return columns.first(std::min(columns.size(), side));
  }

  // Fills worker.lines[player], and gives the rows' slots in that.
  const WinMasks::RowIndex& FindLinesOf(Mark player, const Slice& strip, Worker& worker) const {
    win_masks_.FindCompletions(strip.block.a, ColumnsOf(strip), player, worker.completions.data());
    const WinMasks::RowIndex& slots = win_masks_.Rows(strip.block.a, player);
    FindLines(slots.parts, worker.completions.data(), worker.lines[player]);
    return slots;
  }

  const Layout& layout_;
  Store& store_;
  Cluster& cluster_;
  const SweepDirection way_;
  const bool misere_;
  const Half a_;
  const Half b_;
  const WinMasks win_masks_;
  const Weights weights_;
  const Pages scratch_;
  std::vector<Worker> workers_;
};

// Each band of a block replaces the same band of the ply before.
void AddShares(const Layout& layout, int ply, int ranks, SweepSizes& sizes) {
  ByClass<uint64_t> held;
  uint64_t all_held = 0;
  uint64_t tiles = 0;
  uint64_t strips = 0;
  for (const int each : {ply - 1, ply}) {
    for (const Block& block : layout.Layer(each)) {
      const uint64_t share = std::max(held[block.a], ShareOf(block, ranks));
      all_held += share - std::exchange(held[block.a], share);
      sizes.block_share = std::max(sizes.block_share, share);
      tiles += block.tiles();
      strips += block.strips;
    }
  }
  sizes.ply_share = std::max(sizes.ply_share, all_held);
  sizes.two_plies = std::max(sizes.two_plies, tiles);
  sizes.strips = std::max(sizes.strips, strips);
}

// Where threats cut a search short, it settles a late position faster than a piece of a table is
// unpacked. A small table stays unpacked in its reader's memory, and is faster still.
std::optional<int> LastSavedPly(const Layout& layout) {
  constexpr uint64_t kMostBytesInMemory = uint64_t{32} << 20;
  const int cells = layout.spec().cells();
  uint64_t tiles = 0;
  for (int ply = 0; ply <= cells; ++ply) tiles += TilesIn(layout.Layer(ply));
  if (!layout.stones_never_hurt() || tiles * TileBytes(layout.symmetries()) <= kMostBytesInMemory)
    return std::nullopt;
  return cells - kMostSearchedCells - 1;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Sweeper>> NewFreePlaySweeper(SweepContext& context,
                                                            SweepDirection way) {
  const absl::StatusOr<SweepMasks> masks = ListMasks(context.game(), way);
  absl::StatusOr<Pages> scratch =
      Pages::Reserve(context.threads() * context.sizes().bytes_per_thread);
  const absl::StatusOr<Store*> store = context.store();
  absl::Status status = masks.status();
  status.Update(scratch.status());
  status.Update(store.status());
  NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(status));
  ReturnFreedMemory();
  return std::make_unique<FreePlaySweeper>(context, way, *masks, **store, *std::move(scratch));
}

SweepSizes SizesOf(const Layout& layout, const SweepGoal& goal, int threads, int ranks) {
  // A thread is worth starting for about a millisecond of work in a ply.
  constexpr uint64_t kBytesPerThread = uint64_t{1} << 20;
  const int cells = layout.spec().cells();
  SweepSizes sizes;
  sizes.planes = layout.symmetries();
  sizes.peak_tiles = layout.PeakTiles();
  sizes.threads = static_cast<int>(
      std::clamp<uint64_t>(sizes.peak_tiles * sizes.tile_bytes() / kBytesPerThread, 1, threads));
  sizes.longest_slice = (LargestClassOf(layout) + layout.tile_side() - 1) / layout.tile_side();
  sizes.open_slices = 3;
  sizes.last_saved_ply = LastSavedPly(layout);
  for (int ply = 0; ply <= cells; ++ply) {
    const uint64_t tiles = TilesIn(layout.Layer(ply));
    const uint64_t counted = ply <= goal.LastCountedPly(cells) ? tiles : 0;
    sizes.forward_tiles += goal.solves && !layout.has_flanks() ? 0 : counted;
    sizes.backward_tiles += goal.solves ? tiles : 0;
    sizes.saved_tiles += goal.solves && ply <= sizes.last_saved_ply.value_or(cells) ? counted : 0;
    AddShares(layout, ply, ranks, sizes);
  }
  // The win masks' indexes are a small part of the halves' size.
  sizes.own_bytes = Half::Bytes(layout.a()) * 9 / 8 + Half::Bytes(layout.b()) +
                    (layout.has_flanks() ? StoneOrders::Bytes(cells) : 0);
  sizes.bytes_per_thread = ScratchRows(layout) * sizeof(Row);
  return sizes;
}

}  // namespace noughts::internal
