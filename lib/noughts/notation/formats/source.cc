#include "noughts/notation/formats/source.h"

#include <fcntl.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

UConverter* ConverterFor(const std::string& bytes, UErrorCode& error) {
  // ICU's confidence in an encoding that the bytes merely do not rule out, and in valid UTF-8 with
  // few characters beyond ASCII. English words can lift Latin-1 above the second.
  constexpr int kNoEvidence = 10;
  constexpr int kValidUtf8 = 80;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&error));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int32_t>(bytes.size()), &error);
  int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &error);
  error = U_ZERO_ERROR;
  std::string name = "UTF-8";
  for (int32_t i = count - 1; i >= 0; --i) {  // The best comes first.
    const int confidence = ucsdet_getConfidence(matches[i], &error);
    if (confidence > kNoEvidence) name = ucsdet_getName(matches[i], &error);
    if (confidence >= kValidUtf8 && name == "UTF-8") break;
  }
  return ucnv_open(name.c_str(), &error);
}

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

absl::StatusOr<std::unique_ptr<Source>> Source::Open(const std::string& path) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return absl::NotFoundError(absl::StrCat("cannot open it: ", std::strerror(errno)));
  }
  return std::unique_ptr<Source>(new Source(descriptor));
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
  const bool first = !std::exchange(started_, true);
  if (first) NOUGHTS_RETURN_IF_ERROR(RefuseKnownFormats(bytes_));
  NOUGHTS_RETURN_IF_ERROR(Decode());
  if (first && IsBinary(bytes_))
    return absl::InvalidArgumentError("it is binary data, not text; save it as CSV or JSON");
  AppendLines(first ? absl::StripPrefix(bytes_, "\uFEFF") : bytes_, text);
  bytes_.clear();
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
      return absl::DataLossError(absl::StrCat("cannot read it: ", std::strerror(errno)));
    }
  }
  return absl::OkStatus();
}

absl::Status Source::Decode() {
  const auto is_plain = [](unsigned char byte) { return byte != 0 && byte < 0x80; };
  if (converter_ == nullptr && std::ranges::all_of(bytes_, is_plain)) return absl::OkStatus();
  UErrorCode error = U_ZERO_ERROR;
  if (converter_ == nullptr) converter_ = ConverterFor(bytes_, error);
  // No byte gives more than two units, and a few bytes may be left from the last piece.
  std::u16string units(2 * bytes_.size() + 16, u'\0');
  char16_t* end = units.data();
  const char* start = bytes_.data();
  ucnv_toUnicode(converter_, &end, end + units.size(), &start, start + bytes_.size(), nullptr,
                 static_cast<UBool>(done_), &error);
  if (U_FAILURE(error) != 0)
    return absl::DataLossError(absl::StrCat("cannot decode it: ", u_errorName(error)));
  bytes_.clear();
  icu::UnicodeString(units.data(), static_cast<int32_t>(end - units.data())).toUTF8String(bytes_);
  return absl::OkStatus();
}

void Source::AppendLines(absl::string_view piece, std::string& text) {
  while (!piece.empty()) {
    if (std::exchange(after_return_, false) && piece.front() == '\n') piece.remove_prefix(1);
    const size_t end = std::min(piece.find('\r'), piece.size());
    text.append(piece.data(), end);
    if (end == piece.size()) break;
    text.push_back('\n');
    after_return_ = true;
    piece.remove_prefix(end + 1);
  }
}

}  // namespace noughts::internal
