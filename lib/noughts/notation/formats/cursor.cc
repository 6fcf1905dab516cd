#include "noughts/notation/formats/cursor.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "noughts/base/numbers.h"

namespace noughts::internal {

bool Cursor::NextLine(absl::string_view& line) {
  size_t end = rest_.find('\n');
  while (end == absl::string_view::npos && rest_.size() <= kMaxLineBytes && Refill()) {
    end = rest_.find('\n');
  }
  line = rest_.substr(0, end);
  if (line.size() > kMaxLineBytes) {
    Fail(absl::StrCat("it is longer than the limit of ", Grouped(kMaxLineBytes),
                      " bytes; put each board on a line of its own"));
  }
  if (rest_.empty() || (cut_ && end == absl::string_view::npos)) return false;
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  ++line_;
  // Files that were joined keep their byte-order marks.
  absl::ConsumePrefix(&line, "\xEF\xBB\xBF");
  return true;
}

void Cursor::Fail(absl::string_view reason) {
  status_.Update(absl::InvalidArgumentError(absl::StrCat("line ", line_, ": ", reason)));
  rest_ = {};
}

bool Cursor::Refill() {
  if (more_ == nullptr || more_->done() || !status_.ok()) return false;
  buffer_ = std::string(rest_);
  status_ = more_->ReadMore(buffer_);
  rest_ = status_.ok() ? absl::string_view(buffer_) : "";
  return status_.ok();
}

}  // namespace noughts::internal
