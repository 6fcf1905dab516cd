#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/census/census.h"
#include "noughts/engine/game.h"
#include "noughts/engine/position.h"
#include "noughts/solve/analysis.h"

namespace noughts {

// Positions in progress, by their value for the side to move.
struct MoverCounts {
  uint64_t wins = 0;
  uint64_t draws = 0;
  uint64_t loses = 0;

  friend bool operator==(const MoverCounts&, const MoverCounts&) = default;
};

struct Solution {
  Census census;
  Analysis start;                  // The value of the game, and of each first move.
  std::vector<MoverCounts> plies;  // As the census's.
  MoverCounts totals;
  // If this is set, the plies end there, the totals are of those plies, and the odds are 0/0.
  std::optional<int> up_to_ply = std::nullopt;
  // With SolveOptions::distance: by ply, and then by plies to the end, the positions in progress
  // that are won or lost in just that many. `start` then has its plies_to_end too.
  std::vector<std::vector<uint64_t>> distances = {};
  // The same positions, by plies to the end and by their winner.
  std::vector<Tally> wins_by_distance = {};
  // For `noughts solve --sample`: some positions in progress, and their values by the sweep.
  std::vector<std::pair<Position, Outcome>> sample = {};
};

struct SolveOptions {
  std::vector<Method> methods = {};  // kSweep, kHash or both; with none, as TakeCensus.
  std::optional<std::string> save = std::nullopt;  // A file for every value, for Solver::Open.
  // Every position is still solved, but only those with up to so many stones are counted and saved.
  std::optional<int> up_to_ply = std::nullopt;
  bool distance = false;  // Also finds how long each win takes, in about five times as long.
};

// Finds the value of every position that legal moves reach. It fails as TakeCensus does.
absl::StatusOr<Solution> Solve(const Game& game, const SolveOptions& options = {},
                               const Resources& resources = {});

}  // namespace noughts
