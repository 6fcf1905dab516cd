#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "noughts/document/document.h"

namespace noughts::internal {

// A Format, or JSON Lines.
enum class RowsFormat : uint8_t { kText, kJson, kCsv, kMarkdown, kJsonLines };

// Writes a record for each row of a file, as the rows come. JSON has all their fields, and the
// other formats have those that `keys` name.
class RowsWriter {
 public:
  RowsWriter(RowsFormat format, std::vector<std::string> keys)
      : format_(format), keys_(std::move(keys)) {}

  RowsFormat format() const { return format_; }

  // These append to `out`. Where the mover is `lost`, text leaves out the best moves.
  void Add(const Record& row, bool lost, std::string& out);
  void Finish(std::string& out);

 private:
  void Start(std::string& out);

  RowsFormat format_;
  std::vector<std::string> keys_;
  List held_;  // For Markdown.
  bool started_ = false;
};

}  // namespace noughts::internal
