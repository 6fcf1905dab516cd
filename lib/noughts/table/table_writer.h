#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/sweeps.h"
#include "noughts/table/table_file.h"

namespace noughts::internal {

// Turns a sweep's strips into a table. Each rank compresses its own and the first writes them, in
// an order that depends on neither threads, nor ranks, nor the store.
class TableWriter : public SweepListener {
 public:
  // This, and every other call that gives a status, is made by all the ranks.
  static absl::StatusOr<std::unique_ptr<TableWriter>> Create(const std::string& path,
                                                             SweepContext& context);

  // The ply at which the backward sweep starts, which has no position in progress; and the last
  // that is counted.
  void SetPlies(int last, int last_counted);

  absl::Status Start(const Sweeper& sweeper) override;
  absl::Status BeginStep(Aim aim) override;
  void Observe(Aim aim, const SolvedStrip& strip) override;
  // Writes a block's next strips; and after its last, its index.
  absl::Status Finished(Aim aim, const Block& block, int first, int end) override;
  // What has been written since the last report. It takes all the words that are left.
  void Report(Aim aim, StepResult& result) override;
  std::span<const uint64_t> Keep(Aim aim, std::span<const uint64_t> result) override;

  absl::Status Finish();

 private:
  explicit TableWriter(SweepContext& context) : context_(context), cluster_(context.cluster()) {}

  bool Saves(Aim aim) const { return aim.ply <= last_saved_ && aim.stage != Stage::kHorizons; }

  // Appends the piece's offset and size to `index`.
  void Write(std::string_view piece, std::vector<uint64_t>& index);
  // For a piece that the root lists. Its first word is its tag.
  void WriteListed(const std::vector<uint64_t>& words);

  const SweepContext& context_;
  Cluster& cluster_;
  const Sweeper* sweeper_ = nullptr;
  int last_ply_ = 0;
  int last_saved_ = 0;
  bool rest_is_searched_ = false;
  std::optional<TableFile> file_;  // On the first rank.
  absl::Status status_;
  std::vector<uint64_t> index_;  // Of the block that is being written.
  std::vector<uint64_t> unreported_;
  std::vector<uint64_t> directory_;

  std::mutex mutex_;
  std::map<uint64_t, std::string> strips_;  // Each one's number and pieces.
};

}  // namespace noughts::internal
