#pragma once

#include <memory>
#include <string>

#include <cstddef>
#include <cstdint>
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct UConverter;

namespace noughts::internal {

// The bytes of a file, a pipe or a string, as UTF-8 with '\n' for every kind of line end, and with
// NumPy's scalars as plain values. A byte that is not of the encoding becomes U+FFFD.
class Source {
 public:
  // "-" is standard input. Without an encoding, it is UTF-8 unless a byte-order mark says
  // otherwise.
  static absl::StatusOr<std::unique_ptr<Source>> Open(const std::string& path,
                                                      const std::string& encoding = "");
  static std::unique_ptr<Source> Of(std::string bytes);

  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source();

  // Appends the next piece of the text. A workbook, an archive or other binary data is refused.
  absl::Status ReadMore(std::string& text);

  bool done() const { return done_; }

 private:
  explicit Source(int descriptor) : descriptor_(descriptor) {}

  absl::Status ReadBytes();
  void Decode();

  int descriptor_;     // Negative for a string.
  std::string bytes_;  // Read, and not yet decoded.
  std::string held_;   // The end of the last piece, which the next may complete.
  std::string encoding_;
  UConverter* converter_ = nullptr;
  bool done_ = false;
};

// An error if ICU has no encoding of that name.
absl::Status RequireEncoding(const std::string& name);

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
