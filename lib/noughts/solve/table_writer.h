#ifndef NOUGHTS_SOLVE_TABLE_WRITER_H_
#define NOUGHTS_SOLVE_TABLE_WRITER_H_

#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/solve/locator.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

// Writes a table under a temporary name, and renames it when it is whole. Its bytes do not depend
// on the order in which a ply's strips come.
class TableWriter {
 public:
  static absl::StatusOr<std::unique_ptr<TableWriter>> Create(const std::string& path);

  TableWriter(const TableWriter&) = delete;
  TableWriter& operator=(const TableWriter&) = delete;
  ~TableWriter();

  void AddPatterns(int half, StoneCounts counts, const std::vector<PackedStones>& patterns);

  // Threads may call this at once.
  void AddStrip(Mark winner, int symmetries, const SolvedStrip& strip);

  // Writes what has been added.
  absl::Status Flush();

  absl::Status Finish(const Game& game, const Geometry& geometry);

 private:
  TableWriter(std::string path, std::string temporary, std::FILE* file)
      : path_(std::move(path)), temporary_(std::move(temporary)), file_(file) {}

  // Appends the piece's offset and size to `index`.
  void Write(const std::string& piece, std::vector<uint64_t>& index);
  absl::Status Failure() const;

  std::string path_;
  std::string temporary_;
  std::FILE* file_;
  uint64_t offset_ = 0;
  int error_ = 0;
  std::vector<uint64_t> directory_;
  std::mutex mutex_;
  std::map<uint64_t, std::map<uint64_t, std::string>>
      blocks_;  // By their index's tag, then by number.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_TABLE_WRITER_H_
