#ifndef NOUGHTS_NOTATION_SOURCE_H_
#define NOUGHTS_NOTATION_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace noughts::internal {

// The bytes of a file, a pipe or a string, as UTF-8 with '\n' for every kind of line end.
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
  enum class Encoding : uint8_t { kNotYetKnown, kUtf8, kUtf16Little, kUtf16Big };

  explicit Source(int descriptor) : descriptor_(descriptor) {}

  absl::Status ReadBytes();
  absl::Status FindEncoding();
  std::string TakeUtf16();
  void AppendLines(absl::string_view piece, std::string& text);

  int descriptor_;     // Negative for a string.
  std::string bytes_;  // Read, and not yet decoded.
  Encoding encoding_ = Encoding::kNotYetKnown;
  bool after_return_ = false;
  bool done_ = false;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_SOURCE_H_
