#include "noughts/jobs/block_transposer.h"

#include <algorithm>
#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

BlockTransposer::BlockTransposer(const RoundContext& context, const Block& block, Axis in)
    : context_(context),
      in_(context.PartitionOf(block, in)),
      out_(context.PartitionOf(block, in == Axis::kBand ? Axis::kStrip : Axis::kBand)),
      arrived_(in_.count()),
      waiting_(out_.count()),
      spilled_(out_.rounds() + 1) {
  for (int slice = 0; slice < out_.count(); ++slice) {
    if (out_.Owner(slice) == context.cluster.rank()) waiting_[slice].resize(in_.count());
  }
}

absl::Status BlockTransposer::PlanTrade(int round, Cluster::Trade& trade) {
  const Cluster& cluster = context_.cluster;
  trade.out.resize(cluster.size());
  trade.in.resize(cluster.size());
  trade.tile_bytes = context_.pool.tile_bytes();
  std::vector<int> mine;
  for (int out = 0; out < out_.count(); ++out) {
    if (out_.Owner(out) == cluster.rank()) mine.push_back(out);
  }

  for (int in = in_.Start(round); in < in_.Start(round + 1); ++in) {
    const int from = in_.Owner(in);
    if (from == cluster.rank()) {
      const std::vector<Row*> tiles = std::move(arrived_[in]);
      for (int out = 0; out < out_.count(); ++out) {
        const int to = out_.Owner(out);
        (to == from ? waiting_[out][in] : trade.out[to].emplace_back()) = tiles[out];
      }
      continue;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Row*> tiles, context_.pool.Take(mine.size()));
    for (size_t i = 0; i < mine.size(); ++i)
      trade.in[from].push_back(waiting_[mine[i]][in] = tiles[i]);
  }
  return absl::OkStatus();
}

absl::Status BlockTransposer::Store(int round, const Cluster::Trade& trade) {
  for (const std::vector<Row*>& tiles : trade.out) context_.pool.Free(tiles);
  return context_.open_scratch ? Spill(round) : absl::OkStatus();
}

std::vector<Row**> BlockTransposer::Patch::Places(BlockTransposer& table) const {
  const std::vector<int> outs = table.out_.Share(out_round, table.context_.cluster.rank());
  const int start = table.in_.Start(in_round);
  const int length = table.in_.Start(in_round + 1) - start;
  std::vector<Row**> places;
  for (int i = first; i < first + count; ++i)
    places.push_back(&table.waiting_[outs[i / length]][start + i % length]);
  return places;
}

// Leaves room for the next round. There was room before this one, so its own tiles are enough to
// give up. Those that are needed last go first.
absl::Status BlockTransposer::Spill(int round) {
  const int longest = std::max(in_.count(), out_.count());
  const int length = in_.Start(round + 1) - in_.Start(round);
  auto excess =
      static_cast<int64_t>(context_.pool.used() + context_.round_tiles - context_.pool.capacity());
  std::vector<Patch> patches;
  for (int out_round = out_.rounds() - 1; out_round >= 0 && excess > 0; --out_round) {
    const auto tiles =
        static_cast<int>(length * out_.Share(out_round, context_.cluster.rank()).size());
    for (int first = 0; first < tiles; first += longest)
      patches.push_back(
          {round, out_round, first, std::min(longest, tiles - first), {}, patches_++});
    excess -= tiles;
  }
  if (patches.empty()) return absl::OkStatus();

  if (scratch_ == nullptr) {
    NOUGHTS_ASSIGN_OR_RETURN(scratch_, context_.open_scratch());
  }
  NOUGHTS_RETURN_IF_ERROR(context_.ForEach(patches.size(), [&](int, size_t i) -> absl::Status {
    std::vector<Row*> tiles;
    for (Row** place : patches[i].Places(*this)) tiles.push_back(std::exchange(*place, nullptr));
    NOUGHTS_ASSIGN_OR_RETURN(patches[i].extent, scratch_->Append(patches[i].key, tiles));
    context_.pool.Free(tiles);
    return absl::OkStatus();
  }));
  for (const Patch& patch : patches) spilled_[patch.out_round].push_back(patch);
  return absl::OkStatus();
}

absl::Status BlockTransposer::Fetch(int round) {
  for (const Patch& patch : spilled_[round + 1]) scratch_->StartReading(patch.extent);
  const std::vector<Patch> patches = std::move(spilled_[round]);
  return context_.ForEach(patches.size(), [&](int, size_t i) -> absl::Status {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Row*> tiles, context_.pool.Take(patches[i].count));
    auto tile = tiles.begin();
    for (Row** place : patches[i].Places(*this)) *place = *tile++;
    return scratch_->Read(patches[i].key, patches[i].extent, tiles);
  });
}

std::vector<Row*> BlockTransposer::Locate(int slice) const {
  return std::ranges::count(waiting_[slice], nullptr) == 0 ? waiting_[slice] : std::vector<Row*>();
}

}  // namespace noughts::internal
