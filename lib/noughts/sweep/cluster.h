#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// The processes that share a job. As it stands, it is one process alone.
//
// All the ranks make the same calls in the same order, each from its main thread.
class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }

  // The ranks on this machine, this one included.
  virtual int neighbours() const { return 1; }

  // Element by element.
  virtual void Sum(std::span<uint64_t> /*numbers*/) {}
  virtual uint64_t Least(uint64_t number) { return number; }
  virtual void Broadcast(std::string& /*bytes*/, int /*from*/) {}

  // Rank 0 gets every rank's bytes, and the others get nothing.
  virtual std::vector<std::string> Gather(std::string bytes) {
    std::vector<std::string> all;
    all.push_back(std::move(bytes));
    return all;
  }

  // The tiles to send to each rank, and those to fill with what comes from each.
  struct Trade {
    std::vector<std::vector<Row*>> out;
    std::vector<std::vector<Row*>> in;
    size_t tile_bytes = 0;
  };

  // A trade goes on beside other work, a little with each call of AdvanceTrade, until FinishTrade.
  virtual void StartTrade(const Trade& /*trade*/) {}
  virtual void AdvanceTrade() {}
  virtual void FinishTrade() {}

  // Ends the other ranks and this one, after a failure that they cannot be told of.
  virtual void Abandon(int /*exit_code*/) {}

  // The first rank's error, on every rank, so that none is left waiting for one that has given up.
  absl::Status Agree(const absl::Status& status);
};

LayerCount SumOverRanks(const LayerCount& own, Cluster& cluster);

}  // namespace noughts::internal
