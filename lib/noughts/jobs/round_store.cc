#include "noughts/jobs/round_store.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status RoundStore::Make(const PlyWork& work) {
  if (work.opens_sweep) {
    shelf_.Clear();
    shop_.pool.FreeAll();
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
  source_.emplace(shop_, source, Axis::kStrip);
  const Deal deal = shop_.DealOf(source, Axis::kStrip);
  for (int round = 0; round < deal.rounds(); ++round) {
    Expect(source, round + 1);
    const std::vector<int> strips = deal.Share(round, shop_.cluster.rank());
    NOUGHTS_RETURN_IF_ERROR(shop_.cluster.Agree(shop_.ForEach(strips.size(), [&](int, size_t i) {
      return Visit({source, Axis::kStrip, strips[i]}, Use::kRead, [](Tiles) {});
    })));
    NOUGHTS_RETURN_IF_ERROR(source_->PassOn(round));
  }
  return absl::OkStatus();
}

absl::Status RoundStore::MakeBands(const PlyWork& work, const Pass& pass) {
  if (pass.source && !source_) NOUGHTS_RETURN_IF_ERROR(TurnSource(*pass.source));
  moved_.emplace(shop_, pass.block, Axis::kBand);
  for (int round = 0; round < shop_.DealOf(pass.block, Axis::kBand).rounds(); ++round) {
    NOUGHTS_RETURN_IF_ERROR(RunRound(work, pass, round, source_));
    NOUGHTS_RETURN_IF_ERROR(moved_->PassOn(round));
  }
  source_.reset();
  return absl::OkStatus();
}

absl::Status RoundStore::FinishStrips(const PlyWork& work, const Pass& pass) {
  if (pass.source && pass.source_use == Use::kRead)
    source_.emplace(shop_, *pass.source, Axis::kStrip);
  const Deal deal = shop_.DealOf(pass.block, Axis::kStrip);
  for (int round = 0; round < deal.rounds(); ++round) {
    if (pass.source) Expect(*pass.source, round + 1);
    NOUGHTS_RETURN_IF_ERROR(RunRound(work, pass, round, moved_));
    if (source_) NOUGHTS_RETURN_IF_ERROR(source_->PassOn(round));
    NOUGHTS_RETURN_IF_ERROR(work.finished(pass.block, deal.Start(round), deal.Start(round + 1)));
  }
  moved_.reset();
  shelf_.Settle();
  return absl::OkStatus();
}

absl::Status RoundStore::RunRound(const PlyWork& work, const Pass& pass, int round,
                                  std::optional<Turntable>& from) {
  const std::vector<int> slices =
      shop_.DealOf(pass.block, pass.axis).Share(round, shop_.cluster.rank());
  absl::Status status = from ? from->Fetch(round) : absl::OkStatus();
  if (status.ok()) {
    status = shop_.ForEach(slices.size(),
                           [&](int worker, size_t i) { return work.run(worker, pass, slices[i]); });
  }
  return shop_.cluster.Agree(status);
}

void RoundStore::Expect(const Block& source, int round) {
  for (const int strip : shop_.DealOf(source, Axis::kStrip).Share(round, shop_.cluster.rank()))
    shelf_.Expect({source, Axis::kStrip, strip});
}

absl::Status RoundStore::Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) {
  absl::StatusOr<std::vector<Row*>> tiles;
  if (use == Use::kCreate) {
    tiles = shop_.pool.Take(slice.tiles());
  } else if (use == Use::kUpdate) {
    tiles = moved_->Take(slice.index);
  } else {
    tiles = slice.axis == Axis::kBand ? source_->Take(slice.index) : shelf_.Take(slice, shop_.pool);
  }
  NOUGHTS_RETURN_IF_ERROR(tiles.status());
  work(*tiles);

  if (use == Use::kUpdate) return shelf_.Put(slice, *std::move(tiles), shop_.pool);
  if (use == Use::kTake) {
    shop_.pool.Free(*tiles);
  } else {
    (use == Use::kCreate ? moved_ : source_)->Put(slice.index, *std::move(tiles));
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
