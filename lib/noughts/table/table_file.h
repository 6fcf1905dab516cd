#ifndef NOUGHTS_TABLE_TABLE_FILE_H_
#define NOUGHTS_TABLE_TABLE_FILE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/new_file.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// The bytes of a table that is being written. The file takes its name only when it is whole.
class TableFile {
 public:
  // With a `draft`, the bytes gather in that file, where a later run can go on with them.
  static absl::StatusOr<TableFile> Create(const std::string& path,
                                          const std::optional<std::string>& draft);

  uint64_t size() const { return size_; }
  absl::Status Append(std::string_view piece);

  // Takes the draft's first `size` bytes as written. They are checked before anything is added.
  void Adopt(uint64_t size);

  absl::Status Finish(std::string_view header);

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

#endif  // NOUGHTS_TABLE_TABLE_FILE_H_
