#include "noughts/base/zstd_codec.h"

#include <zstd.h>

#include <new>

namespace noughts::internal {

ZstdCodec::ZstdCodec(int level)
    : packer_(ZSTD_createCCtx(), ZSTD_freeCCtx), unpacker_(nullptr, ZSTD_freeDCtx) {
  if (packer_ == nullptr) throw std::bad_alloc();
  SetLevel(level);
  ZSTD_CCtx_setParameter(packer_.get(), ZSTD_c_checksumFlag, 1);
}

void ZstdCodec::SetLevel(int level) {
  ZSTD_CCtx_setParameter(packer_.get(), ZSTD_c_compressionLevel, level);
}

char* ZstdCodec::Buffer(size_t bytes) {
  if (buffer_.size() < bytes) buffer_.resize(bytes);
  return buffer_.data();
}

std::string_view ZstdCodec::Pack(std::string_view bytes) {
  const size_t room = ZSTD_compressBound(bytes.size());
  const size_t size = ZSTD_compress2(packer_.get(), Buffer(room), room, bytes.data(), bytes.size());
  // With room for the worst case, only memory can be lacking.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {buffer_.data(), size};
}

absl::StatusOr<size_t> ZstdCodec::Unpack(std::string_view frame, void* content, size_t room) {
  if (unpacker_ == nullptr) unpacker_.reset(ZSTD_createDCtx());
  if (unpacker_ == nullptr) throw std::bad_alloc();
  // The fifth byte says whether there is a checksum, so damage there must not turn it off.
  const bool summed = frame.size() > 4 && (frame[4] & 4) != 0;
  const size_t size =
      ZSTD_decompressDCtx(unpacker_.get(), content, room, frame.data(), frame.size());
  if (!summed || ZSTD_isError(size) != 0) return absl::DataLossError("it is damaged");
  return size;
}

std::string_view ZstdCodec::PackWords(std::span<const uint64_t> words) {
  return Pack({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

absl::StatusOr<std::vector<uint64_t>> ZstdCodec::UnpackWords(std::string_view frame,
                                                             size_t most_words) {
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size / sizeof(uint64_t) > most_words || size % sizeof(uint64_t) != 0)
    return absl::DataLossError("it is damaged");
  std::vector<uint64_t> words(size / sizeof(uint64_t));
  if (Unpack(frame, words.data(), size).value_or(1) != size)
    return absl::DataLossError("it is damaged");
  return words;
}

std::optional<size_t> ZstdCodec::FrameSize(std::string_view bytes) {
  const size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
  return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
}

}  // namespace noughts::internal
