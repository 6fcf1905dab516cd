#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/new_file.h"
#include "noughts/engine/game.h"

namespace noughts::internal {

// A piece's bytes, which last until this thread's next call. The first word is its tag.
std::string_view PackPiece(std::span<const uint64_t> words);

// The bytes of a table that is being written. The file takes its name only when it is whole.
class TableFile {
 public:
  // With a `draft`, the bytes gather in that file, where a later run can go on with them.
  static absl::StatusOr<TableFile> Create(const std::string& path,
                                          const std::optional<std::string>& draft);

  uint64_t size() const { return size_; }
  // Adds a piece, and its offset and size to `index`.
  absl::Status Append(std::string_view piece, std::vector<uint64_t>& index);

  // Takes the draft's first `size` bytes as written. They are checked before anything is added.
  void Adopt(uint64_t size);

  // Writes the root and the header. `contents` are the root's words after the rules.
  absl::Status Finish(const Game& game, std::span<const uint64_t> contents);

 private:
  TableFile(std::string path, NewFile target)
      : path_(std::move(path)), target_(std::move(target)) {}

  const File& file() const { return draft_path_ ? draft_ : target_.file(); }
  absl::Status CheckDraft() const;
  absl::Status Publish();
  absl::Status Blame(const absl::Status& error) const;

  std::string path_;
  NewFile target_;
  std::optional<std::string> draft_path_;
  File draft_;
  uint64_t size_ = 0;
  bool checked_ = true;
};

}  // namespace noughts::internal
