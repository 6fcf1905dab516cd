#include "noughts/jobs/round_store.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status RoundStore::Make(const PlyWork& work) {
  if (work.opens_sweep) {
    strip_store_.Clear();
    context_.pool.FreeAll();
  }
  for (const std::vector<Pass>& chain : work.chains) {
    for (const Pass& pass : chain) {
      NOUGHTS_RETURN_IF_ERROR(pass.axis == Axis::kBand ? MakeBands(work, pass)
                                                       : FinishStrips(work, pass));
    }
  }
  return absl::OkStatus();
}

// For the first block of a chain, whose source has served no block before it.
absl::Status RoundStore::TurnSource(const Block& source) {
  source_.emplace(context_, source, Axis::kStrip);
  const SlicePartition partition = context_.PartitionOf(source, Axis::kStrip);
  for (int round = 0; round < partition.rounds(); ++round) {
    Expect(source, round + 1);
    const std::vector<int> strips = partition.Share(round, context_.cluster.rank());
    NOUGHTS_RETURN_IF_ERROR(
        context_.cluster.Agree(context_.ForEach(strips.size(), [&](int, size_t i) {
          return Visit({source, Axis::kStrip, strips[i]}, Use::kRead, [](Tiles) {});
        })));
    NOUGHTS_RETURN_IF_ERROR(source_->PassOn(round));
  }
  return absl::OkStatus();
}

absl::Status RoundStore::MakeBands(const PlyWork& work, const Pass& pass) {
  if (pass.source && !source_) NOUGHTS_RETURN_IF_ERROR(TurnSource(*pass.source));
  moved_.emplace(context_, pass.block, Axis::kBand);
  for (int round = 0; round < context_.PartitionOf(pass.block, Axis::kBand).rounds(); ++round) {
    NOUGHTS_RETURN_IF_ERROR(RunRound(work, pass, round, source_));
    NOUGHTS_RETURN_IF_ERROR(moved_->PassOn(round));
  }
  source_.reset();
  return absl::OkStatus();
}

absl::Status RoundStore::FinishStrips(const PlyWork& work, const Pass& pass) {
  if (pass.source && pass.source_use == Use::kRead)
    source_.emplace(context_, *pass.source, Axis::kStrip);
  const SlicePartition partition = context_.PartitionOf(pass.block, Axis::kStrip);
  for (int round = 0; round < partition.rounds(); ++round) {
    if (pass.source) Expect(*pass.source, round + 1);
    NOUGHTS_RETURN_IF_ERROR(RunRound(work, pass, round, moved_));
    if (source_) NOUGHTS_RETURN_IF_ERROR(source_->PassOn(round));
    NOUGHTS_RETURN_IF_ERROR(
        work.finished(pass.block, partition.Start(round), partition.Start(round + 1)));
  }
  moved_.reset();
  strip_store_.Settle();
  return absl::OkStatus();
}

absl::Status RoundStore::RunRound(const PlyWork& work, const Pass& pass, int round,
                                  std::optional<BlockTransposer>& from) {
  const std::vector<int> slices =
      context_.PartitionOf(pass.block, pass.axis).Share(round, context_.cluster.rank());
  absl::Status status = from ? from->Fetch(round) : absl::OkStatus();
  if (status.ok()) {
    status = context_.ForEach(
        slices.size(), [&](int worker, size_t i) { return work.run(worker, pass, slices[i]); });
  }
  return context_.cluster.Agree(status);
}

void RoundStore::Expect(const Block& source, int round) {
  for (const int strip :
       context_.PartitionOf(source, Axis::kStrip).Share(round, context_.cluster.rank()))
    strip_store_.Expect({source, Axis::kStrip, strip});
}

absl::Status RoundStore::Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) {
  absl::StatusOr<std::vector<Row*>> tiles;
  if (use == Use::kCreate) {
    tiles = context_.pool.Take(slice.tiles());
  } else if (use == Use::kUpdate) {
    tiles = moved_->Take(slice.index);
  } else {
    tiles = slice.axis == Axis::kBand ? source_->Take(slice.index)
                                      : strip_store_.Take(slice, context_.pool);
  }
  NOUGHTS_RETURN_IF_ERROR(tiles.status());
  work(*tiles);

  if (use == Use::kUpdate) return strip_store_.Put(slice, *std::move(tiles), context_.pool);
  if (use == Use::kTake) {
    context_.pool.Free(*tiles);
  } else {
    (use == Use::kCreate ? moved_ : source_)->Put(slice.index, *std::move(tiles));
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
