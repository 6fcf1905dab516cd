#ifndef NOUGHTS_NOTATION_FORMATS_SOURCE_H_
#define NOUGHTS_NOTATION_FORMATS_SOURCE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"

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

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_FORMATS_SOURCE_H_
