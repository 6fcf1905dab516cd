#pragma once

#include <memory>

#include "noughts/sweep/cluster.h"

namespace noughts::internal {

// All the processes that mpirun has started. A program makes one, which starts MPI and ends it.
class MpiCluster : public Cluster {
 public:
  MpiCluster(int& argc, char**& argv);
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  ~MpiCluster() override;

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int neighbours() const override { return neighbours_; }

  void Sum(std::span<uint64_t> numbers) override;
  uint64_t Least(uint64_t number) override;
  void Broadcast(std::string& bytes, int from) override;
  std::vector<std::string> Gather(std::string bytes) override;
  void StartTrade(const Trade& trade) override;
  void AdvanceTrade() override;
  void FinishTrade() override;
  void Abandon(int exit_code) override;

 private:
  struct Requests;  // So that this file needs no mpi.h.

  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
  std::unique_ptr<Requests> trade_;
};

}  // namespace noughts::internal
