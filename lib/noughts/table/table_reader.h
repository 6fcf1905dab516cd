#ifndef NOUGHTS_TABLE_TABLE_READER_H_
#define NOUGHTS_TABLE_TABLE_READER_H_

#include <cstdint>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "noughts/engine/position.h"
#include "noughts/table/locator.h"

namespace noughts::internal {

// Looks up values in a table file, reading only the pieces that it needs.
class TableReader {
 public:
  // A cut, damaged, foreign or newer file is refused by name.
  static absl::StatusOr<std::unique_ptr<TableReader>> Open(const std::string& path);

  const std::string& path() const { return path_; }
  const Game& game() const { return game_; }

  // For a position in progress of that game.
  absl::StatusOr<Outcome> Value(const Position& position);

 private:
  using Words = std::vector<uint64_t>;

  explicit TableReader(std::string path) : path_(std::move(path)), file_(path_, std::ios::binary) {}

  absl::Status ReadRoot();
  absl::StatusOr<Words> ReadPiece(uint64_t tag, uint64_t offset, uint64_t bytes);
  absl::StatusOr<const Words*> Listed(uint64_t tag);
  absl::StatusOr<bool> Bit(int side, const Place& place);
  absl::Status Refuse(const std::string& reason) const;
  absl::Status Damaged() const;

  std::string path_;
  std::ifstream file_;
  uint64_t bytes_ = 0;
  Game game_;
  std::optional<Locator> locator_;
  absl::flat_hash_map<uint64_t, std::pair<uint64_t, uint64_t>> directory_;
  absl::flat_hash_map<uint64_t, Words> listed_;
  absl::flat_hash_map<uint64_t, Words> bits_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_TABLE_TABLE_READER_H_
