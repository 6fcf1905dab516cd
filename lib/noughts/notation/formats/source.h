#ifndef NOUGHTS_NOTATION_FORMATS_SOURCE_H_
#define NOUGHTS_NOTATION_FORMATS_SOURCE_H_

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct UConverter;

namespace noughts::internal {

// The bytes of a file, a pipe or a string, as UTF-8 with '\n' for every kind of line end. ICU
// tells the encoding, from the first piece that is not plain ASCII, and decodes it.
class Source {
 public:
  // "-" is standard input.
  static absl::StatusOr<std::unique_ptr<Source>> Open(const std::string& path);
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
  absl::Status Decode();
  void AppendLines(absl::string_view piece, std::string& text);

  int descriptor_;     // Negative for a string.
  std::string bytes_;  // Read, and not yet decoded.
  UConverter* converter_ = nullptr;
  bool started_ = false;
  bool after_return_ = false;
  bool done_ = false;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_FORMATS_SOURCE_H_
