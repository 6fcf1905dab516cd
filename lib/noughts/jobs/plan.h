// What a census or a solve needs, worked out before it starts.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/census/census.h"
#include "noughts/jobs/checkpoint.h"
#include "noughts/jobs/tile_coder.h"

namespace noughts::internal {

struct JobSpec {
  Game game;
  Task task = Task::kCensus;
  std::vector<Method> methods = {Method::kSweep};  // Resolved.
  std::optional<std::string> work_dir = std::nullopt;
  int ranks = 1;
  Resources resources = {};  // Of each rank.
  std::optional<int> up_to_ply = std::nullopt;
  bool distances = false;
  int sample = 0;
  uint64_t quick_bytes = kQuickBytesOfPly;

  SweepGoal goal() const {
    return {task != Task::kCensus, task == Task::kSolveAndSave, up_to_ply, distances, sample};
  }
  bool Sweeps() const;
  // Whether the sweep needs a RoundStore.
  bool InRounds() const { return Sweeps() && (work_dir || ranks > 1); }
};

// How a RoundStore is to use a rank's memory.
struct RoundPlan {
  int threads = 1;
  int batch = 1;
  uint64_t pool_tiles = 0;
  uint64_t bytes = 0;   // In all. It is more than the limit if nothing fits.
  bool spills = false;  // The largest block does not fit.
};

// Disk and time are estimates; docs/large-jobs.md says from what.
struct Needs {
  uint64_t memory = 0;              // For each rank.
  uint64_t least_memory = 0;        // With a work folder, if the job has only the sweep.
  uint64_t disk = 0;                // In the work folder, the table included.
  uint64_t disk_with_work_dir = 0;  // The same, whether or not it has been given one.
  uint64_t table = 0;
  uint64_t traffic = 0;  // Between the ranks.
  double seconds = 0;
  RoundPlan rounds;  // If the job is in rounds.
  absl::Status fit;  // If it does not: why, and what would.
};

// OutOfRange if the board is too large for any machine. The context is the job's own, if it has
// one.
absl::StatusOr<Needs> NeedsOf(const JobSpec& spec, const SweepContext& context);

inline absl::StatusOr<Needs> NeedsOf(const JobSpec& spec) {
  return NeedsOf(spec, SweepContext(spec.game, spec.resources, spec.goal(), spec.ranks));
}

}  // namespace noughts::internal
