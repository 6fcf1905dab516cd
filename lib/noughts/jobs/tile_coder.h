#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/base/zstd_codec.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// A small frame has less than half the bytes of a quick one, and takes over twice as long.
enum class Packing : uint8_t { kQuick, kSmall };

// So much of a ply is packed quickly, and the rest small. Only the largest plies decide how much
// disk a job needs, so only they pay for it in time.
inline constexpr uint64_t kQuickBytesOfPly = 12'000'000'000;

// Turns tiles into a compressed frame with a checksum, and back; see docs/checkpoint-format.md.
//
// The kernel passes through tiles so quickly that zstd or LZ4 alone would take most of a job's
// time. But most words repeat a recent one, so they first become one-byte references to a small
// table. That shrinks them as much as LZ4 does, in a quarter of the time.
class TileCoder {
 public:
  // For up to `most_tiles` tiles at once.
  TileCoder(size_t tile_bytes, size_t most_tiles);

  // The memory that one takes.
  static uint64_t Bytes(size_t tile_bytes, size_t most_tiles);

  // The frame lasts until the next call.
  std::string_view Pack(uint64_t tag, Tiles tiles, Packing packing);

  // Room to read a frame into; null if no frame is that long.
  char* Buffer(size_t bytes);

  // DataLoss unless the frame is sound, has that tag, and fills the tiles exactly.
  absl::Status Unpack(std::string_view frame, uint64_t tag, Tiles tiles);

 private:
  size_t rows_per_tile_;
  ZstdCodec codec_;
  std::string codes_;
};

// Lends a coder to each thread that needs one.
class TileCoders {
 public:
  TileCoders(size_t tile_bytes, size_t most_tiles)
      : tile_bytes_(tile_bytes), most_tiles_(most_tiles) {}

  template <typename Use>
  auto With(const Use& use) {
    std::unique_ptr<TileCoder> coder = Take();
    auto result = use(*coder);
    const std::lock_guard lock(mutex_);
    spare_.push_back(std::move(coder));
    return result;
  }

 private:
  std::unique_ptr<TileCoder> Take();

  const size_t tile_bytes_;
  const size_t most_tiles_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<TileCoder>> spare_;
};

}  // namespace noughts::internal
