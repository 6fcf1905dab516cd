#ifndef NOUGHTS_TABLE_TABLE_WRITER_H_
#define NOUGHTS_TABLE_TABLE_WRITER_H_

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/sweeper.h"
#include "noughts/table/locator.h"
#include "noughts/table/table_file.h"

namespace noughts::internal {

// Turns a sweep's strips into a table. Each rank compresses its own and the first writes them, in
// an order that depends on neither threads, nor ranks, nor the store.
class TableWriter {
 public:
  // This, and every other call that gives a status, is made by all the ranks.
  static absl::StatusOr<std::unique_ptr<TableWriter>> Create(const std::string& path,
                                                             SweepContext& context);

  absl::Status AddPatterns(int half, StoneCounts counts, const std::vector<PackedStones>& patterns);

  // Threads may call this at once.
  void AddStrip(Mark winner, int symmetries, const SolvedStrip& strip);

  // Writes a block's next strips, which have been added; and after its last, its index.
  absl::Status WriteStrips(Mark winner, const Block& block, int first, int end);

  // Adds to `findings` what has been written since the last call. Keep must be given the same, by
  // this run or by one that resumes it.
  void Report(StepResult& findings);
  void Keep(std::span<const uint64_t> report);

  absl::Status Finish(const Game& game, const TableLayout& table_layout);

 private:
  explicit TableWriter(Cluster& cluster) : cluster_(cluster) {}

  // Appends the piece's offset and size to `index`.
  void Write(std::string_view piece, std::vector<uint64_t>& index);
  // For a piece that the root lists. Its first word is its tag.
  void WriteListed(const std::vector<uint64_t>& words);

  Cluster& cluster_;
  std::optional<TableFile> file_;  // On the first rank.
  absl::Status status_;
  std::vector<uint64_t> index_;  // Of the block that is being written.
  std::vector<uint64_t> unreported_;
  std::vector<uint64_t> directory_;

  std::mutex mutex_;
  std::map<uint64_t, std::string> strips_;  // Each one's pieces, end to end.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_TABLE_TABLE_WRITER_H_
