#include "noughts/sweep/sweeper.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/stone_orders.h"

namespace noughts::internal {
namespace {

uint64_t TilesIn(const std::vector<Block>& blocks) {
  uint64_t tiles = 0;
  for (const Block& block : blocks) tiles += block.tiles();
  return tiles;
}

// A thread's own memory, in Rows: a band or a strip, then each player's lines for each slot.
size_t SliceRows(const Layout& layout) {
  return std::max(layout.a().LargestClass(), layout.b().LargestClass()) + layout.tile_side();
}

size_t ScratchRows(const Layout& layout) { return SliceRows(layout) + 2 * WinMasks::kMaxSlots; }
size_t ScratchBytes(const Layout& layout, int threads) {
  return threads * ScratchRows(layout) * sizeof(Row);
}

}  // namespace

// The backward sweep counts every board without a line. Under the exact rule no game reaches some
// of those, so it gives each set of stones that cannot be played a line of its own.
absl::StatusOr<Sweeper::Masks> Sweeper::ListMasks(const Game& game, SweepDirection way) {
  const BitRules<1>& rules = SmallRules(game);
  const auto low = [](Bitboard<1> bits) { return static_cast<uint32_t>(bits.words[0]); };
  Masks masks;
  for (size_t i = 0; i < rules.lines().size(); ++i)
    masks.push_back({low(rules.lines()[i]), low(rules.FlanksOf(i))});
  if (way == SweepDirection::kBackwards && rules.has_flanks()) {
    NOUGHTS_ASSIGN_OR_RETURN(const StoneOrders orders, StoneOrders::Create(game));
    for (const uint32_t set : orders.UnreachableSets()) masks.push_back({set, ~set});
  }
  return masks;
}

absl::StatusOr<std::unique_ptr<Sweeper>> Sweeper::Create(SweepContext& context,
                                                         SweepDirection way) {
  const absl::StatusOr<Masks> masks = ListMasks(context.game(), way);
  absl::StatusOr<Pages> scratch = Pages::Reserve(ScratchBytes(context.layout(), context.threads()));
  const absl::StatusOr<Store*> store = context.store();
  absl::Status status = masks.status();
  status.Update(scratch.status());
  status.Update(store.status());
  NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(status));
  ReturnFreedMemory();
  return std::unique_ptr<Sweeper>(new Sweeper(context, way, *masks, **store, *std::move(scratch)));
}

Sweeper::Sweeper(SweepContext& context, SweepDirection way, const Masks& masks, Store& store,
                 Pages scratch)
    : layout_(context.layout()),
      store_(store),
      ranks_(context.cluster().size()),
      forwards_(way == SweepDirection::kForwards),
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

// A thread is worth starting for about a millisecond of work in a ply.
int Sweeper::ThreadsFor(const Layout& layout, const Resources& resources) {
  constexpr uint64_t kBytesPerThread = uint64_t{1} << 20;
  const uint64_t useful = layout.PeakTiles() * TileBytes(layout.symmetries()) / kBytesPerThread;
  return useful <= 1 ? 1 : static_cast<int>(std::min<uint64_t>(useful, ThreadLimit(resources)));
}

uint64_t Sweeper::Bytes(const Layout& layout, int threads) {
  return Half::Bytes(layout.a()) + Half::Bytes(layout.b()) + ScratchBytes(layout, threads) +
         (layout.has_flanks() ? StoneOrders::Bytes(layout.spec().cells()) : 0);
}

uint64_t Sweeper::Work(int first_ply, int last_ply) const {
  uint64_t tiles = 0;
  for (int ply = first_ply; ply <= last_ply; ++ply) tiles += TilesIn(layout_.Layer(ply));
  return 2 * tiles / ranks_;
}

absl::StatusOr<LayerCount> Sweeper::Step(int ply, const SweepStep& step, Progress& progress) {
  const std::optional<uint64_t> first_word = step.FirstWord();
  const auto run = [&](int worker, const Pass& pass, int index) {
    NOUGHTS_RETURN_IF_ERROR(pass.axis == Axis::kBand
                                ? MakeBand(pass, index, first_word.value_or(0), workers_[worker])
                                : FinishStrip(pass, index, step, workers_[worker]));
    progress.Advance(Slice{pass.block, pass.axis, index}.tiles());
    return progress.status();
  };
  const auto finished = [&](const Block& block, int first, int end) {
    return step.Finished(block, first, end);
  };
  NOUGHTS_RETURN_IF_ERROR(
      store_.Make({OrderPasses(ply, first_word.has_value()), first_word.has_value(),
                   static_cast<int>(workers_.size()), run, finished}));
  LayerCount count;
  for (Worker& worker : workers_) count += std::exchange(worker.count, {});
  return count;
}

// A block comes from the neighbouring ply's block with the same counts on half A, by a move in B,
// and from the one that differs by a stone there, by a move in A. So the blocks in which the
// waiting player has the same count on A form a chain. Going along it by the mover's count, each
// source has served its move in A by the time that its move in B uses it up.
std::vector<std::vector<Pass>> Sweeper::OrderPasses(int ply, bool first) const {
  const int back = forwards_ ? -1 : 1;
  const auto source = [&](StoneCounts a) {
    return first ? std::nullopt : layout_.BlockAt(ply + back, a);
  };
  std::vector<std::vector<Block>> groups(a_.size() + 1);
  for (const Block& block : layout_.Layer(ply))
    groups[block.a.of(Opponent(MoverOf(ply)))].push_back(block);
  // Ending on the small chains keeps every thread busy.
  std::ranges::stable_sort(groups, std::greater(), TilesIn);
  std::vector<std::vector<Pass>> chains;
  for (std::vector<Block>& group : groups) {
    if (forwards_) std::ranges::reverse(group);
    chains.emplace_back();
    for (const Block& block : group) {
      const StoneCounts other = block.a.Plus(MoverOf(ply), back);
      chains.back().push_back({block, Axis::kBand, source(block.a), Use::kTake});
      chains.back().push_back({block, Axis::kStrip, source(other),
                               layout_.BlockAt(ply, other) ? Use::kRead : Use::kTake});
    }
  }
  return chains;
}

absl::Status Sweeper::MakeBand(const Pass& pass, int index, uint64_t fill, Worker& worker) {
  const Block& block = pass.block;
  const Slice band = {block, Axis::kBand, index};
  const int symmetries = layout_.symmetries();
  const Mark mover = MoverOf(block.ply);
  if (!pass.source) {
    // There is no move in B.
    Row row;
    row.words.fill(fill);
    return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
      for (Row* tile : tiles) std::fill_n(tile, layout_.tile_side(), row);
    });
  }
  NOUGHTS_RETURN_IF_ERROR(
      store_.Visit({*pass.source, Axis::kBand, index}, pass.source_use,
                   [&](Tiles tiles) { TurnBand(symmetries, tiles, worker.slice); }));
  return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
    MoveInColumns(symmetries, b_[block.b].move_sources[mover], worker.slice, tiles);
  });
}

absl::Status Sweeper::FinishStrip(const Pass& pass, int index, const SweepStep& step,
                                  Worker& worker) {
  const Block& block = pass.block;
  const Slice strip = {block, Axis::kStrip, index};
  const Mark mover = MoverOf(block.ply);
  const int symmetries = layout_.symmetries();
  if (pass.source) {
    NOUGHTS_RETURN_IF_ERROR(
        store_.Visit({*pass.source, Axis::kStrip, index}, pass.source_use,
                     [&](Tiles tiles) { CopyStrip(symmetries, tiles, worker.slice); }));
  }

  const PatternClass& rows = a_[block.a];
  const int first_column = strip.index * layout_.tile_side();
  std::span<const Pattern> columns = std::span(b_[block.b].patterns).subspan(first_column);
  columns = columns.first(std::min<size_t>(columns.size(), layout_.tile_side()));
  const auto find_lines = [&](Mark player) {
    win_masks_.FindCompletions(block.a, columns, player, worker.completions.data());
    const WinMasks::RowIndex& slots = win_masks_.Rows(block.a, player);
    FindLines(slots, worker.completions.data(), worker.lines[player]);
    return StripLines{&slots, worker.lines[player]};
  };
  weights_.MeasureStrip(rows.runs, b_[block.b].runs, first_column, worker.measures);

  const StripLines last_movers = find_lines(MoverAt(block.ply - 1));
  const MoveSources none;
  const RowMoves moves = {symmetries,          pass.source ? rows.move_sources[mover] : none,
                          worker.slice,        *last_movers.index,
                          last_movers.by_slot, worker.measures};
  return store_.Visit(strip, Use::kUpdate, [&](Tiles tiles) {
    worker.count += step.FinishStrip({strip, tiles, static_cast<int>(rows.patterns.size()),
                                      static_cast<int>(columns.size()), moves, find_lines});
  });
}

}  // namespace noughts::internal
