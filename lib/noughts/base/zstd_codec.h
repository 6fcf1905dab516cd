#ifndef NOUGHTS_BASE_ZSTD_CODEC_H_
#define NOUGHTS_BASE_ZSTD_CODEC_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace noughts::internal {

// Makes and opens zstd frames that have their size and a checksum. It is for one thread at a time.
class ZstdCodec {
 public:
  explicit ZstdCodec(int level);

  // The frame lasts until the next call.
  std::string_view Pack(std::string_view bytes);

  // Gives the size of the content. DataLoss if the frame is unsound, or holds more than `room`.
  absl::StatusOr<size_t> Unpack(std::string_view frame, void* content, size_t room);

  // Its own memory for frames, which callers may borrow to read one into.
  char* Buffer(size_t bytes);

 private:
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> packer_;
  std::unique_ptr<ZSTD_DCtx_s, size_t (*)(ZSTD_DCtx_s*)> unpacker_;
  std::string buffer_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_BASE_ZSTD_CODEC_H_
