#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "noughts/solve/analysis.h"
#include "noughts/sweep/sweeps.h"
#include "noughts/table/locator.h"

namespace noughts::internal {

// It lasts no longer than the sweeper.
std::unique_ptr<Locator> LocatorFor(const SweepContext& context, const Sweeper& sweeper);

// Reads the bits of some positions in progress as their strips go by.
class QueryBits : public SweepListener {
 public:
  QueryBits(SweepContext& context, std::span<const Position> queries)
      : context_(context),
        queries_(queries),
        places_(queries.size()),
        bits_(queries.size()),
        wins_(queries.size()) {}

  absl::Status Start(const Sweeper& sweeper) override;
  void Observe(Aim aim, const SolvedStrip& strip) override;
  // A word for each query of the ply. Its bit is 0 on all the ranks but the one that saw it.
  void Report(Aim aim, StepResult& result) override;
  std::span<const uint64_t> Keep(Aim aim, std::span<const uint64_t> result) override;

  // For the end of each sweep.
  void TakeWins(const Horizon& horizon);

  // With no moves. The distances need all the horizons.
  std::vector<Analysis> Analyses(bool distances) const;

 private:
  struct Win {
    Mark winner = Mark::kEmpty;
    int by_ply = 0;
  };

  SweepContext& context_;
  std::span<const Position> queries_;
  std::vector<Place> places_;
  absl::flat_hash_map<uint64_t, std::vector<size_t>> by_strip_;
  absl::flat_hash_map<int, std::vector<size_t>> by_ply_;
  std::vector<uint8_t> bits_;  // In this sweep.
  std::vector<Win> wins_;
};

}  // namespace noughts::internal
