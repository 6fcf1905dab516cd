#pragma once

#include "absl/status/status.h"
#include "noughts/jobs/block_transposer.h"
#include "noughts/jobs/round_context.h"

namespace noughts::internal {

// Passes each round's tiles between the ranks while they work on the next round. An error on any
// rank is returned on all.
class RoundTrades {
 public:
  explicit RoundTrades(const RoundContext& context) : context_(context) {}
  RoundTrades(const RoundTrades&) = delete;
  RoundTrades& operator=(const RoundTrades&) = delete;
  // After an error, no tile may be left on its way into memory that is given up.
  ~RoundTrades() { context_.cluster.FinishTrade(); }

  // After a round that has ended with `status`. It has put its slices into `table`, if not null.
  absl::Status Start(absl::Status status, BlockTransposer* table, int round);

  // Waits for the last round's tiles.
  absl::Status Finish();

 private:
  absl::Status StoreLast();

  const RoundContext& context_;
  BlockTransposer* table_ = nullptr;
  int round_ = 0;
  Cluster::Trade trade_;
};

}  // namespace noughts::internal
