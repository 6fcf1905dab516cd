#pragma once

#include <memory>
#include <vector>

#include "noughts/jobs/round_context.h"

namespace noughts::internal {

// Takes in a block by bands and gives it out by strips, or the other way round. Each tile goes to
// the rank that will need it, and waits there in memory or, where that is full, on disk.
class BlockTransposer {
 public:
  BlockTransposer(const RoundContext& context, const Block& block, Axis in);

  // Threads put in this rank's slices of a round. Then all the ranks make the trade that passes
  // them on, and once that is finished, each stores what it has got.
  void Put(int slice, std::vector<Row*> tiles) { arrived_[slice] = std::move(tiles); }
  absl::Status PlanTrade(int round, Cluster::Trade& trade);
  absl::Status Store(int round, const Cluster::Trade& trade);

  // Once all are in: brings a round of crossing slices into memory, for threads to take.
  absl::Status Fetch(int round);

  // It leaves the list in place, as another thread may be locating that slice.
  std::vector<Row*> Take(int slice) const { return waiting_[slice]; }
  // The same tiles, if none of them is on disk.
  std::vector<Row*> Locate(int slice) const;

 private:
  // Some of the tiles where a round that came in crosses one that will go out, as one frame.
  struct Patch {
    std::vector<Row**> Places(BlockTransposer& table) const;

    int in_round;
    int out_round;
    int first;  // Among the crossing's tiles.
    int count;
    Extent extent = {};
    uint64_t key = 0;
  };

  absl::Status Spill(int round);

  const RoundContext& context_;
  const SlicePartition in_;
  const SlicePartition out_;
  std::vector<std::vector<Row*>> arrived_;  // By incoming slice.
  std::vector<std::vector<Row*>> waiting_;  // By outgoing slice, then by incoming.
  std::unique_ptr<TileFile> scratch_;
  std::vector<std::vector<Patch>> spilled_;  // By outgoing round.
  uint64_t patches_ = 0;
};

}  // namespace noughts::internal
