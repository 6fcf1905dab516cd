#pragma once

#include <cstdint>
#include <fstream>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "noughts/base/word_reader.h"
#include "noughts/base/zstd_codec.h"
#include "noughts/engine/position.h"
#include "noughts/table/locator.h"
#include "noughts/table/table_format.h"

namespace noughts::internal {

// Looks up values in a table file, reading only the pieces that it needs.
class TableReader {
 public:
  // A cut, damaged, foreign or newer file is refused by name.
  static absl::StatusOr<std::unique_ptr<TableReader>> Open(const std::string& path);

  const std::string& path() const { return path_; }
  const Game& game() const { return game_; }

  // An opening book ends here. A whole table has the game's number of cells.
  int last_ply() const { return last_ply_; }

  // For a position in progress of that game, up to that ply. Threads may call it at once, and take
  // turns.
  absl::StatusOr<Outcome> Value(const Position& position);

 private:
  using Words = std::vector<uint64_t>;

  explicit TableReader(std::string path) : path_(std::move(path)), file_(path_, std::ios::binary) {}

  absl::StatusOr<TableHeader> ReadHeader();
  absl::Status ReadRoot();
  absl::Status ReadPlanes(WordReader& root);
  absl::StatusOr<Words> ReadPiece(uint64_t tag, uint64_t offset, uint64_t bytes);
  absl::StatusOr<const Words*> Listed(uint64_t tag);
  // A piece of bits or a list, with its differences undone.
  absl::StatusOr<const Words*> Cached(uint64_t tag, uint64_t offset, uint64_t bytes,
                                      void (*undo)(Words&));
  absl::StatusOr<bool> Bit(int side, const Place& place);
  absl::StatusOr<Outcome> ValueInList(const Position& position);
  absl::Status Refuse(const std::string& reason) const;
  absl::Status Damaged() const;

  std::string path_;
  std::mutex mutex_;  // Guards the file and the caches.
  std::ifstream file_;
  ZstdCodec codec_{1};
  uint64_t bytes_ = 0;
  Game game_;
  int last_ply_ = 0;
  int last_stored_ply_ = 0;
  std::unique_ptr<Locator> locator_;  // None in a table of lists.
  absl::flat_hash_map<uint64_t, std::pair<uint64_t, uint64_t>> directory_;
  absl::flat_hash_map<uint64_t, Words> listed_;
  absl::flat_hash_map<uint64_t, Words> cached_;
};

}  // namespace noughts::internal
