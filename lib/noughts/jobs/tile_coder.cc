#include "noughts/jobs/tile_coder.h"

#include <array>
#include <cstring>

namespace noughts::internal {
namespace {

// zstd then does little but add its checksum, and shorten long runs.
constexpr int kQuickestLevel = -1000;
// The first level that also codes bytes by their frequency.
constexpr int kSmallLevel = 1;
constexpr size_t kMostRowBytes = 1 + sizeof(Row);

using RecentWords = std::array<uint64_t, 256>;

constexpr uint64_t SlotOfWord(uint64_t word) { return word * 0x9E3779B97F4A7C15 >> 56; }

// The tag, the rows, and a row's worth more, as words are read and written whole.
size_t CodeBytes(size_t tile_bytes, size_t tiles) {
  return sizeof(uint64_t) + (tiles * tile_bytes / sizeof(Row) + 1) * kMostRowBytes;
}

// A frame is at most a little longer than its content.
size_t FrameBytes(size_t code_bytes) { return code_bytes + code_bytes / 128 + 1024; }

// Whether a word is new cannot be foreseen, so neither loop branches on it.
char* EncodeRows(std::span<const Row> rows, RecentWords& recent, char* out) {
  for (const Row& row : rows) {
    char* const flags = out++;
    uint64_t new_words = 0;
#pragma GCC unroll 8
    for (int i = 0; i < Row::kWords; ++i) {
      const uint64_t word = row.words[i];
      const uint64_t slot = SlotOfWord(word);
      const uint64_t is_new = recent[slot] != word ? 1 : 0;
      const uint64_t code = slot ^ ((slot ^ word) & -is_new);
      recent[slot] = word;
      std::memcpy(out, &code, sizeof code);
      out += 1 + 7 * is_new;
      new_words |= is_new << i;
    }
    *flags = static_cast<char>(new_words);
  }
  return out;
}

// Stops once it is past `end`.
const char* DecodeRows(const char* in, const char* end, RecentWords& recent, std::span<Row> rows) {
  for (Row& row : rows) {
    if (in > end) break;
    const uint64_t new_words = static_cast<uint8_t>(*in++);
#pragma GCC unroll 8
    for (int i = 0; i < Row::kWords; ++i) {
      const uint64_t is_new = new_words >> i & 1;
      uint64_t code = 0;
      std::memcpy(&code, in, sizeof code);
      const uint64_t slot = (code ^ ((code ^ SlotOfWord(code)) & -is_new)) & 0xFF;
      row.words[i] = recent[slot] ^= (recent[slot] ^ code) & -is_new;
      in += 1 + 7 * is_new;
    }
  }
  return in;
}

}  // namespace

TileCoder::TileCoder(size_t tile_bytes, size_t most_tiles)
    : rows_per_tile_(tile_bytes / sizeof(Row)),
      codec_(kQuickestLevel),
      codes_(CodeBytes(tile_bytes, most_tiles), '\0') {
  codec_.Buffer(FrameBytes(codes_.size()));
}

uint64_t TileCoder::Bytes(size_t tile_bytes, size_t most_tiles) {
  constexpr uint64_t kZstdContexts = uint64_t{1} << 20;
  return 2 * FrameBytes(CodeBytes(tile_bytes, most_tiles)) + kZstdContexts;
}

std::string_view TileCoder::Pack(uint64_t tag, Tiles tiles, Packing packing) {
  codec_.SetLevel(packing == Packing::kSmall ? kSmallLevel : kQuickestLevel);
  std::memcpy(codes_.data(), &tag, sizeof tag);
  char* end = codes_.data() + sizeof tag;
  RecentWords recent{};
  for (const Row* tile : tiles) end = EncodeRows({tile, rows_per_tile_}, recent, end);
  return codec_.Pack({codes_.data(), end});
}

char* TileCoder::Buffer(size_t bytes) {
  return bytes <= FrameBytes(codes_.size()) ? codec_.Buffer(bytes) : nullptr;
}

absl::Status TileCoder::Unpack(std::string_view frame, uint64_t tag, Tiles tiles) {
  const absl::StatusOr<size_t> size =
      codec_.Unpack(frame, codes_.data(), codes_.size() - kMostRowBytes);
  if (!size.ok()) return size.status();
  const char* in = codes_.data() + sizeof tag;
  const char* const end = codes_.data() + *size;
  RecentWords recent{};
  for (Row* tile : tiles) in = DecodeRows(in, end, recent, {tile, rows_per_tile_});
  if (in == end && std::memcmp(codes_.data(), &tag, sizeof tag) == 0) return absl::OkStatus();
  return absl::DataLossError("it is damaged");
}

std::unique_ptr<TileCoder> TileCoders::Take() {
  const std::lock_guard lock(mutex_);
  if (spare_.empty()) return std::make_unique<TileCoder>(tile_bytes_, most_tiles_);
  std::unique_ptr<TileCoder> coder = std::move(spare_.back());
  spare_.pop_back();
  return coder;
}

}  // namespace noughts::internal
