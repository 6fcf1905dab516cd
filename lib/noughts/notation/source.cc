#include "noughts/notation/source.h"

#include <fcntl.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "noughts/base/advice.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/notation/tokens.h"

namespace noughts::internal {
namespace {

bool IsBinary(absl::string_view text) {
  text = text.substr(0, 4096);
  const auto controls = std::ranges::count_if(
      text, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < 0x1A); });
  return controls > 3 && controls * 20 > std::ssize(text);
}

absl::Status RefuseKnownFormats(absl::string_view start) {
  using Format = std::pair<absl::string_view, const char*>;
  static const std::array<Format, 6> formats = {
      Format{"PK\3\4", "a zip archive or a workbook; unpack it, or save it as CSV"},
      Format{"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
      Format{"\x1F\x8B", "compressed with gzip; unpack it, or pipe it through zcat"},
      Format{"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or pipe it through zstdcat"},
      Format{"\x93NUMPY", "a NumPy array; write it with numpy.savetxt"},
      Format{"PAR1\x15", "a Parquet file; save it as CSV"}};
  for (const auto& [magic, what] : formats) {
    if (absl::StartsWith(start, magic)) {
      return absl::InvalidArgumentError(absl::StrCat("it is ", what));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RequireEncoding(const std::string& name) {
  UErrorCode error = U_ZERO_ERROR;
  if (!name.empty()) ucnv_close(ucnv_open(name.c_str(), &error));
  if (U_FAILURE(error) == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      Excerpt(name) + " is not the name of an encoding, such as utf-8, windows-1252 or utf-16le");
}

absl::StatusOr<std::unique_ptr<Source>> Source::Open(const std::string& path,
                                                     const std::string& encoding) {
  NOUGHTS_RETURN_IF_ERROR(RequireEncoding(encoding));
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return absl::NotFoundError(absl::StrCat("cannot open it: ", std::strerror(errno)));
  }
  std::unique_ptr<Source> source(new Source(descriptor));
  source->encoding_ = encoding;
  return source;
}

std::unique_ptr<Source> Source::Of(std::string bytes) {
  std::unique_ptr<Source> source(new Source(-1));
  source->bytes_ = std::move(bytes);
  return source;
}

Source::~Source() {
  if (descriptor_ >= 0) close(descriptor_);
  ucnv_close(converter_);
}

absl::Status Source::ReadMore(std::string& text) {
  NOUGHTS_RETURN_IF_ERROR(ReadBytes());
  const bool first = converter_ == nullptr;
  if (first) NOUGHTS_RETURN_IF_ERROR(RefuseKnownFormats(bytes_));
  Decode();
  if (first && IsBinary(held_)) {
    return absl::InvalidArgumentError(
        Advice("it is binary data, not text; save it as CSV or JSON, or if it is UTF-16 without a "
               "byte-order mark, give {encoding=utf-16le} or {encoding=utf-16be}"));
  }
  const std::string piece = WithoutNumpyTypes(first ? absl::StripPrefix(held_, "\uFEFF") : held_);
  size_t end = done_ ? piece.size() : piece.size() - std::min<size_t>(piece.size(), 64);
  if (!done_ && end > 0 && piece[end - 1] == '\r') --end;
  text +=
      absl::StrReplaceAll(absl::string_view(piece).substr(0, end), {{"\r\n", "\n"}, {"\r", "\n"}});
  held_ = piece.substr(end);
  return absl::OkStatus();
}

absl::Status Source::ReadBytes() {
  constexpr size_t kPiece = 1 << 16;
  done_ = descriptor_ < 0;
  while (!done_ && bytes_.size() < kPiece) {
    std::array<char, kPiece> piece;
    const ssize_t count = read(descriptor_, piece.data(), piece.size());
    if (count > 0) bytes_.append(piece.data(), count);
    done_ = count == 0;
    if (count < 0 && errno != EINTR) {
      return absl::UnavailableError(absl::StrCat("cannot read it: ", std::strerror(errno)));
    }
  }
  return absl::OkStatus();
}

void Source::Decode() {
  UErrorCode error = U_ZERO_ERROR;
  if (converter_ == nullptr) {
    const char* marked = ucnv_detectUnicodeSignature(
        bytes_.data(), static_cast<int32_t>(bytes_.size()), nullptr, &error);
    converter_ = ucnv_open(!encoding_.empty()  ? encoding_.c_str()
                           : marked != nullptr ? marked
                                               : "UTF-8",
                           &error);
  }
  // No byte gives more than two units, and a few bytes may be left from the last piece.
  std::u16string units(2 * bytes_.size() + 16, u'\0');
  char16_t* end = units.data();
  const char* start = bytes_.data();
  ucnv_toUnicode(converter_, &end, end + units.size(), &start, start + bytes_.size(), nullptr,
                 static_cast<UBool>(done_), &error);
  icu::UnicodeString(units.data(), static_cast<int32_t>(end - units.data())).toUTF8String(held_);
  bytes_.clear();
}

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
