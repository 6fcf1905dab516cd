#include "noughts/jobs/round_trades.h"

#include <utility>

#include "noughts/base/status_macros.h"

namespace noughts::internal {

absl::Status RoundTrades::Start(absl::Status status, BlockTransposer* table, int round) {
  Cluster& cluster = context_.cluster;
  status.Update(StoreLast());
  if (table != nullptr && status.ok()) status = table->PlanTrade(round, trade_);
  NOUGHTS_RETURN_IF_ERROR(cluster.Agree(status));
  if (table == nullptr) return absl::OkStatus();
  cluster.StartTrade(trade_);
  table_ = table;
  round_ = round;
  return cluster.size() == 1 ? Finish() : absl::OkStatus();
}

absl::Status RoundTrades::Finish() {
  return table_ == nullptr ? absl::OkStatus() : context_.cluster.Agree(StoreLast());
}

absl::Status RoundTrades::StoreLast() {
  context_.cluster.FinishTrade();
  const Cluster::Trade trade = std::exchange(trade_, {});
  BlockTransposer* const table = std::exchange(table_, nullptr);
  return table == nullptr ? absl::OkStatus() : table->Store(round_, trade);
}

}  // namespace noughts::internal
