#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace noughts::internal {

// Makes and opens zstd frames that have their size and a checksum. It is for one thread at a time.
class ZstdCodec {
 public:
  explicit ZstdCodec(int level);

  void SetLevel(int level);

  // The frame lasts until the next call.
  std::string_view Pack(std::string_view bytes);

  // Gives the size of the content. DataLoss if the frame is unsound, or holds more than `room`.
  absl::StatusOr<size_t> Unpack(std::string_view frame, void* content, size_t room);

  // The same for frames of words. They may hold at most `most_words`.
  std::string_view PackWords(std::span<const uint64_t> words);
  absl::StatusOr<std::vector<uint64_t>> UnpackWords(std::string_view frame, size_t most_words);

  // The size of the frame that `bytes` start with, if they hold all of it.
  static std::optional<size_t> FrameSize(std::string_view bytes);

  // Its own memory for frames, which callers may borrow to read one into.
  char* Buffer(size_t bytes);

 private:
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> packer_;
  std::unique_ptr<ZSTD_DCtx_s, size_t (*)(ZSTD_DCtx_s*)> unpacker_;
  std::string buffer_;
};

}  // namespace noughts::internal
