#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "noughts/jobs/disk_strip_store.h"
#include "noughts/jobs/plan.h"
#include "noughts/jobs/round_store.h"
#include "noughts/jobs/work_folder.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// The context of a job that may be on disk, with a checkpoint after each step, and on several
// ranks.
class Job : public SweepContext {
 public:
  using Note = std::function<void(const std::string&)>;

  // Refuses a job that cannot fit, and a folder that is another job's. All the ranks call this.
  static absl::StatusOr<std::unique_ptr<Job>> Start(const JobSpec& spec, Cluster& cluster,
                                                    const Note& note);

  ~Job() override;

  int threads() const override {
    return spec_.InRounds() ? plan_.threads : SweepContext::threads();
  }
  uint64_t cache_bytes() const override { return spec_.InRounds() ? 0 : sizes().cache_bytes; }
  Cluster& cluster() override { return cluster_; }
  absl::StatusOr<Store*> store() override;
  void Release() override;
  absl::StatusOr<StepResult> Step(Stage stage, int ply, Maker make) override;
  std::optional<std::string> table_draft() const override;

  // Removes the job's files. It is for when the result is safe.
  void Finish();

 private:
  Job(const JobSpec& spec, Cluster& cluster)
      : SweepContext(spec.game, spec.resources, spec.goal(), spec.ranks),
        spec_(spec),
        cluster_(cluster) {}

  absl::Status OpenFolder(const Note& note);
  absl::Status Recover(const Note& note);
  absl::Status Commit(Checkpoint::Step step, SavedPly own);

  const JobSpec spec_;
  Cluster& cluster_;
  RoundPlan plan_;
  bool durable_ = false;

  std::optional<WorkFolder> folder_;
  bool tidies_ = false;    // This rank has claimed the folder, and what is in it is this job's.
  Checkpoint checkpoint_;  // As it is in the folder; but ranks after the first drop others' strips.
  size_t steps_taken_ = 0;
  uint64_t next_id_ = 0;  // For files. Each run starts from a random one.

  std::optional<TileCoders> coders_;
  MemoryStripStore memory_strips_;
  std::optional<DiskStripStore> disk_strips_;
  std::optional<TilePool> pool_;
  std::optional<ThreadPool> thread_pool_;
  std::optional<RoundStore> store_;
};

}  // namespace noughts::internal
