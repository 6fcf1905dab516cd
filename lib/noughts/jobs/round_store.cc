#include "noughts/jobs/round_store.h"

#include <algorithm>
#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/jobs/round_trades.h"

namespace noughts::internal {

absl::Status RoundStore::Make(const PlyWork& work) {
  if (work.opens_sweep) {
    strip_store_.Clear();
    context_.pool.FreeAll();
  }
  for (int chain = 0; chain < std::ssize(work.chains); ++chain) {
    if (work.hooks) work.hooks->open(chain);
    for (int stage = 0; stage < std::ssize(work.chains[chain]); ++stage) {
      const PassId id = {chain, stage};
      NOUGHTS_RETURN_IF_ERROR(work.chains[chain][stage].axis == Axis::kBand
                                  ? MakeBands(work, id)
                                  : FinishStrips(work, id));
    }
    moved_.clear();
    if (work.hooks) work.hooks->close(chain);
  }
  return absl::OkStatus();
}

// For a source that is read by bands, and has not come by in the pass before.
absl::Status RoundStore::TurnSource(const Pass& pass) {
  const Block& source = *pass.source;
  source_.emplace(context_, source, Axis::kStrip);
  const auto put = [&](const Slice& strip) -> absl::Status {
    if (pass.source_use != Use::kPeek) return Visit(strip, Use::kRead, [](Tiles) {});
    NOUGHTS_ASSIGN_OR_RETURN(std::vector<Row*> copy, strip_store_.Copy(strip, context_.pool));
    source_->Put(strip.index, std::move(copy));
    return absl::OkStatus();
  };
  const SlicePartition partition = context_.PartitionOf(source, Axis::kStrip);
  RoundTrades trades(context_);
  for (int round = 0; round < partition.rounds(); ++round) {
    Expect(source, round + 1);
    const std::vector<int> strips = partition.Share(round, context_.cluster.rank());
    const absl::Status status = context_.ForEach(
        strips.size(), [&](int, size_t i) { return put({source, Axis::kStrip, strips[i]}); });
    NOUGHTS_RETURN_IF_ERROR(trades.Start(status, &*source_, round));
  }
  return trades.Finish();
}

absl::Status RoundStore::MakeBands(const PlyWork& work, PassId id) {
  const Pass& pass = work.chains[id.chain][id.stage];
  const bool by_bands = pass.source && pass.source_axis == Axis::kBand;
  if (by_bands && !source_) NOUGHTS_RETURN_IF_ERROR(TurnSource(pass));
  BlockTransposer& moved =
      moved_.try_emplace(pass.block.content, context_, pass.block, Axis::kBand).first->second;
  RoundTrades trades(context_);
  for (int round = 0; round < context_.PartitionOf(pass.block, Axis::kBand).rounds(); ++round) {
    if (pass.source && !by_bands) Expect(*pass.source, round + 1);
    absl::Status status = source_ ? source_->Fetch(round) : absl::OkStatus();
    if (status.ok()) status = RunRound(work, id, round);
    NOUGHTS_RETURN_IF_ERROR(trades.Start(status, &moved, round));
  }
  source_.reset();
  return trades.Finish();
}

absl::Status RoundStore::FinishStrips(const PlyWork& work, PassId id) {
  const Pass& pass = work.chains[id.chain][id.stage];
  if (pass.source && pass.source_use == Use::kRead)
    source_.emplace(context_, *pass.source, Axis::kStrip);
  const SlicePartition partition = context_.PartitionOf(pass.block, Axis::kStrip);
  RoundTrades trades(context_);
  for (int round = 0; round < partition.rounds(); ++round) {
    if (pass.source) Expect(*pass.source, round + 1);
    absl::Status status;
    for (auto& [content, moved] : moved_) status.Update(moved.Fetch(round));
    if (status.ok()) status = RunRound(work, id, round);
    NOUGHTS_RETURN_IF_ERROR(trades.Start(status, source_ ? &*source_ : nullptr, round));
    NOUGHTS_RETURN_IF_ERROR(
        work.finished(pass.block, partition.Start(round), partition.Start(round + 1)));
  }
  moved_.clear();
  strip_store_.Settle();
  return trades.Finish();
}

absl::Status RoundStore::RunRound(const PlyWork& work, PassId id, int round) {
  const Pass& pass = work.chains[id.chain][id.stage];
  const std::vector<int> slices =
      context_.PartitionOf(pass.block, pass.axis).Share(round, context_.cluster.rank());
  return context_.ForEach(slices.size(), [&](int worker, size_t i) {
    return work.run(worker, {id.chain, id.stage, slices[i]});
  });
}

void RoundStore::Expect(const Block& source, int round) {
  for (const int strip :
       context_.PartitionOf(source, Axis::kStrip).Share(round, context_.cluster.rank()))
    strip_store_.Expect({source, Axis::kStrip, strip});
}

absl::Status RoundStore::Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) {
  const bool band = slice.axis == Axis::kBand;
  if (use == Use::kPeek && !band) return strip_store_.Peek(slice, context_.pool, work);
  absl::StatusOr<std::vector<Row*>> tiles;
  if (use == Use::kCreate) {
    tiles = context_.pool.Take(slice.tiles());
  } else if (use == Use::kUpdate || IsDraft(slice.block.content)) {
    tiles = moved_.at(slice.block.content).Take(slice.index);
  } else {
    tiles = band ? source_->Take(slice.index) : strip_store_.Take(slice, context_.pool);
  }
  NOUGHTS_RETURN_IF_ERROR(tiles.status());
  work(*tiles);

  if (use == Use::kTake || use == Use::kPeek) {
    context_.pool.Free(*tiles);
  } else if (use == Use::kRead) {
    source_->Put(slice.index, *std::move(tiles));
  } else if (band) {
    moved_.at(slice.block.content).Put(slice.index, *std::move(tiles));
  } else {
    return strip_store_.Put(slice, *std::move(tiles), context_.pool);
  }
  return absl::OkStatus();
}

std::vector<Row*> RoundStore::LocateNext(Slice slice) {
  slice.index += context_.cluster.size() * context_.threads.size();
  if (slice.index >= slice.block.slices(slice.axis)) return {};
  return slice.axis == Axis::kBand ? source_->Locate(slice.index) : strip_store_.Locate(slice);
}

void RoundStore::Drop(const Block& block) { strip_store_.Drop(block, context_.pool); }

}  // namespace noughts::internal
