#include "noughts/notation/source.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

void AppendUtf8(uint32_t point, std::string& text) {
  const int tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const uint32_t lead = tail == 0 ? 0 : 0xFF80U >> tail;
  text.push_back(static_cast<char>(lead | point >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) {
    text.push_back(static_cast<char>(0x80 | (point >> (6 * i) & 0x3F)));
  }
}

absl::Status RefuseKnownFormats(absl::string_view start) {
  using Format = std::pair<absl::string_view, const char*>;
  static const std::array<Format, 8> formats = {
      Format{"PK\3\4", "a zip archive or a workbook; unpack it, or save it as CSV"},
      Format{"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
      Format{"\x1F\x8B", "compressed with gzip; unpack it, or pipe it through zcat"},
      Format{"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or pipe it through zstdcat"},
      Format{"\x93NUMPY", "a NumPy array; write it with numpy.savetxt"},
      Format{"PAR1\x15", "a Parquet file; save it as CSV"},
      Format{absl::string_view("\xFF\xFE\0\0", 4), "in UTF-32; save it as UTF-8"},
      Format{absl::string_view("\0\0\xFE\xFF", 4), "in UTF-32; save it as UTF-8"}};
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
}

absl::Status Source::ReadMore(std::string& text) {
  NOUGHTS_RETURN_IF_ERROR(ReadBytes());
  if (encoding_ == Encoding::kNotYetKnown) NOUGHTS_RETURN_IF_ERROR(FindEncoding());
  if (encoding_ != Encoding::kUtf8) {
    AppendLines(TakeUtf16(), text);
    return absl::OkStatus();
  }
  AppendLines(bytes_, text);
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

absl::Status Source::FindEncoding() {
  const absl::string_view start = absl::string_view(bytes_).substr(0, 4096);
  NOUGHTS_RETURN_IF_ERROR(RefuseKnownFormats(start));
  // Without a byte-order mark, UTF-16 shows in the zero half of each ASCII character.
  std::array<size_t, 2> zeros{};
  size_t controls = 0;
  for (size_t i = 0; i < start.size(); ++i) {
    const auto byte = static_cast<unsigned char>(start[i]);
    zeros[i % 2] += byte == 0 ? 1 : 0;
    controls += byte < '\t' || (byte > '\r' && byte < 0x1A) ? 1 : 0;
  }
  const auto only = [&](int half) {
    return zeros[half] * 3 > start.size() && zeros[1 - half] * 20 < start.size();
  };
  const bool little = absl::StartsWith(start, "\xFF\xFE");
  const bool big = absl::StartsWith(start, "\xFE\xFF");
  if (little || big || only(0) || only(1)) {
    encoding_ = little || (!big && only(1)) ? Encoding::kUtf16Little : Encoding::kUtf16Big;
    if (little || big) bytes_.erase(0, 2);
  } else if (controls > 3 && controls * 20 > start.size()) {
    return absl::InvalidArgumentError("it is binary data, not text; save it as CSV or JSON");
  } else {
    encoding_ = Encoding::kUtf8;
    if (absl::StartsWith(start, "\xEF\xBB\xBF")) bytes_.erase(0, 3);
  }
  return absl::OkStatus();
}

std::string Source::TakeUtf16() {
  constexpr uint32_t kReplacement = 0xFFFD;
  const size_t high = encoding_ == Encoding::kUtf16Little ? 1 : 0;
  const auto unit = [&](size_t at) -> uint32_t {
    return static_cast<uint8_t>(bytes_[at + high]) << 8 |
           static_cast<uint8_t>(bytes_[at + 1 - high]);
  };
  std::string text;
  size_t at = 0;
  // Until the end, a unit waits for the next, which may be its other half.
  for (; at + (done_ ? 2 : 4) <= bytes_.size(); at += 2) {
    uint32_t point = unit(at);
    if (point >> 10 == 0x36 && at + 4 <= bytes_.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      point = 0x10000 + ((point & 0x3FF) << 10 | (unit(at) & 0x3FF));
    } else if (point >> 11 == 0x1B) {
      point = kReplacement;
    }
    AppendUtf8(point, text);
  }
  bytes_.erase(0, at);
  if (done_ && !bytes_.empty()) AppendUtf8(kReplacement, text);
  return text;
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
