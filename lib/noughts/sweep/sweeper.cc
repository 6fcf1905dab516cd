#include "noughts/sweep/sweeper.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/kernel.h"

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

absl::StatusOr<std::unique_ptr<Sweeper>> Sweeper::Create(SweepContext& context,
                                                         SweepDirection way) {
  absl::StatusOr<Pages> scratch = Pages::Reserve(ScratchBytes(context.layout(), context.threads()));
  const absl::StatusOr<Store*> store = context.store();
  NOUGHTS_RETURN_IF_ERROR(
      context.cluster().Agree(scratch.ok() ? store.status() : scratch.status()));
  ReturnFreedMemory();
  return std::unique_ptr<Sweeper>(new Sweeper(context, way, **store, *std::move(scratch)));
}

Sweeper::Sweeper(SweepContext& context, SweepDirection way, Store& store, Pages scratch)
    : layout_(context.layout()),
      store_(store),
      ranks_(context.cluster().size()),
      misere_(context.game().misere()),
      a_(layout_.spec(), layout_.a(), way, context.threads()),
      b_(layout_.spec(), layout_.b(), way, context.threads()),
      win_masks_(SmallRules(context.game()).lines(), a_, b_, layout_.symmetries()),
      weights_(layout_.symmetries()),
      scratch_(std::move(scratch)),
      workers_(context.threads()) {
  Row* rows = scratch_.as<Row>();
  for (Worker& worker : workers_) {
    worker.slice = std::exchange(rows, rows + ScratchRows(layout_));
    worker.lines[Mark::kX] = worker.slice + SliceRows(layout_);
    worker.lines[Mark::kO] = worker.lines[Mark::kX] + WinMasks::kMaxSlots;
  }
}

// A thread is worth starting for about a millisecond of work in a ply.
int Sweeper::ThreadsFor(const Layout& layout, const Resources& resources) {
  constexpr uint64_t kBytesPerThread = uint64_t{1} << 20;
  const uint64_t useful = layout.PeakTiles() * TileBytes(layout.symmetries()) / kBytesPerThread;
  return useful <= 1 ? 1 : static_cast<int>(std::min<uint64_t>(useful, ThreadLimit(resources)));
}

uint64_t Sweeper::Bytes(const Layout& layout, int threads) {
  return Half::Bytes(layout.a()) + Half::Bytes(layout.b()) + ScratchBytes(layout, threads);
}

uint64_t Sweeper::Work(int first_ply, int last_ply) const {
  uint64_t tiles = 0;
  for (int ply = first_ply; ply <= last_ply; ++ply) tiles += TilesIn(layout_.Layer(ply));
  return 2 * tiles / ranks_;
}

absl::StatusOr<LayerCount> Sweeper::Step(int ply, const Aim* aim, Progress& progress) {
  aim_ = aim;
  const auto run = [&](int worker, const Pass& pass, int index) {
    NOUGHTS_RETURN_IF_ERROR(pass.axis == Axis::kBand ? MakeBand(pass, index, workers_[worker])
                                                     : FinishStrip(pass, index, workers_[worker]));
    progress.Advance(Slice{pass.block, pass.axis, index}.tiles());
    return progress.status();
  };
  const auto finished = [&](const Block& block, int first, int end) {
    return aim == nullptr ? absl::OkStatus() : aim->finished(block, first, end);
  };
  NOUGHTS_RETURN_IF_ERROR(
      store_.Make({OrderPasses(ply), ply == (aim == nullptr ? 0 : aim->last_ply),
                   static_cast<int>(workers_.size()), run, finished}));

  LayerCount count;
  for (Worker& worker : workers_) count += std::exchange(worker.count, {});
  return count;
}

// Whose move lies between a ply and the one that it is made from.
Mark Sweeper::MoverOf(int ply) const { return MoverAt(aim_ == nullptr ? ply - 1 : ply); }

std::optional<Block> Sweeper::SourceOf(int ply, StoneCounts a) const {
  if (aim_ != nullptr && ply == aim_->last_ply) return std::nullopt;
  return layout_.BlockAt(ply - step(), a);
}

// A block comes from the neighbouring ply's block with the same counts on half A, by a move in B,
// and from the one that differs by a stone there, by a move in A. So the blocks in which the
// waiting player has the same count on A form a chain. Going along it by the mover's count, each
// source has served its move in A by the time that its move in B uses it up.
std::vector<std::vector<Pass>> Sweeper::OrderPasses(int ply) const {
  std::vector<std::vector<Block>> groups(a_.size() + 1);
  for (const Block& block : layout_.Layer(ply))
    groups[block.a.of(Opponent(MoverOf(ply)))].push_back(block);
  // Ending on the small chains keeps every thread busy.
  std::ranges::stable_sort(groups, std::greater(), TilesIn);
  std::vector<std::vector<Pass>> chains;
  for (std::vector<Block>& group : groups) {
    if (aim_ == nullptr) std::ranges::reverse(group);
    chains.emplace_back();
    for (const Block& block : group) {
      const StoneCounts other = block.a.Plus(MoverOf(ply), -step());
      chains.back().push_back({block, Axis::kBand, SourceOf(ply, block.a), Use::kTake});
      chains.back().push_back({block, Axis::kStrip, SourceOf(ply, other),
                               layout_.BlockAt(ply, other) ? Use::kRead : Use::kTake});
    }
  }
  return chains;
}

absl::Status Sweeper::MakeBand(const Pass& pass, int index, Worker& worker) {
  const Block& block = pass.block;
  const Slice band = {block, Axis::kBand, index};
  const int symmetries = layout_.symmetries();
  const Mark mover = MoverOf(block.ply);
  if (!pass.source) {
    // There is no move in B. Forwards, ply 0 is the empty board, in every plane. Backwards, the
    // last ply's boards without a line are draws, which suit the mover who aims not to lose.
    Row fill;
    if (aim_ == nullptr) {
      fill.words.fill(block.ply == 0 ? 1 : 0);
    } else {
      fill.words.fill(block.ply == aim_->last_ply && mover != aim_->winner ? ~uint64_t{0} : 0);
    }
    return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
      for (Row* tile : tiles) std::fill_n(tile, layout_.tile_side(), fill);
    });
  }
  NOUGHTS_RETURN_IF_ERROR(
      store_.Visit({*pass.source, Axis::kBand, index}, pass.source_use,
                   [&](Tiles tiles) { TurnBand(symmetries, tiles, worker.slice); }));
  return store_.Visit(band, Use::kCreate, [&](Tiles tiles) {
    MoveInColumns(symmetries, b_[block.b].move_sources[mover], worker.slice, tiles);
  });
}

absl::Status Sweeper::FinishStrip(const Pass& pass, int index, Worker& worker) {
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
  SolvedStrip solved = {
      strip, {}, static_cast<int>(rows.patterns.size()), static_cast<int>(columns.size()), {}, {}};
  const auto find_lines = [&](Mark player) -> const WinMasks::RowIndex& {
    std::array<Row, WinMasks::kMaxParts> completions;
    win_masks_.FindCompletions(columns, player, completions.data());
    const WinMasks::RowIndex& slots = win_masks_.Rows(block.a, player);
    FindLines(slots, completions.data(), worker.lines[player]);
    solved.slot_of_row[player] = slots.slot_of_row.data();
    solved.lines[player] = worker.lines[player];
    return slots;
  };
  weights_.MeasureStrip(rows.runs, b_[block.b].runs, first_column, worker.measures);
  const Mark last_mover = MoverAt(block.ply - 1);
  const MoveSources none;
  const RowMoves moves = {symmetries,
                          pass.source ? rows.move_sources[mover] : none,
                          worker.slice,
                          find_lines(last_mover),
                          worker.lines[last_mover],
                          worker.measures};
  return store_.Visit(strip, Use::kUpdate, [&](Tiles tiles) {
    if (aim_ == nullptr) {
      worker.count += MoveInRows(moves, tiles);
      return;
    }
    worker.count.lineless.positions +=
        SolveRows(moves, find_lines(mover), worker.lines[mover], misere_, tiles);
    solved.tiles = tiles;
    aim_->observe(solved);
  });
}

}  // namespace noughts::internal
