#ifndef NOUGHTS_NOTATION_FORMATS_CURSOR_H_
#define NOUGHTS_NOTATION_FORMATS_CURSOR_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "noughts/notation/formats/source.h"

namespace noughts::internal {

// The limit on a line of a table, and on a string in JSON. JSON's own lines may be of any length.
inline constexpr size_t kMaxLineBytes = 1 << 20;

// The start of an input. Its form is worked out from this alone, so that the rest can stream.
struct Head {
  absl::string_view text;
  bool whole = true;  // Otherwise it may end anywhere.
};

// A place in a text, with its line number.
class Cursor {
 public:
  // Without `more`, it ends where the head does.
  explicit Cursor(Head head, Source* more = nullptr)
      : rest_(head.text), more_(more), cut_(!head.whole && more == nullptr) {}

  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  // False at the end, or after an error. The line lasts until the next call of any kind.
  bool NextLine(absl::string_view& line);

  // What comes next: at least `bytes` of it, unless the text ends first.
  absl::string_view Ahead(size_t bytes) {
    while (rest_.size() < bytes && Refill()) {
    }
    return rest_;
  }

  // Passes over part of what Ahead gave.
  void Skip(size_t bytes) {
    for (size_t i = 0; i < bytes; ++i) line_ += rest_[i] == '\n' ? 1 : 0;
    rest_.remove_prefix(bytes);
  }

  // The number of the line that comes next, from 1.
  uint64_t line() const { return line_; }

  // Whether the text goes on past what this cursor can see.
  bool cut() const { return cut_; }

  // Ends the text with an error that names the line.
  void Fail(absl::string_view reason);
  const absl::Status& status() const { return status_; }

 private:
  bool Refill();

  absl::string_view rest_;
  Source* more_;
  bool cut_;
  std::string buffer_;
  uint64_t line_ = 1;
  absl::Status status_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_FORMATS_CURSOR_H_
