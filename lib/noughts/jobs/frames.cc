#include "noughts/jobs/frames.h"

#include <lz4frame.h>

#include <algorithm>
#include <memory>
#include <new>

namespace noughts::internal {
namespace {

LZ4F_preferences_t FrameOptions(uint32_t tag) {
  LZ4F_preferences_t options{};
  options.frameInfo.blockSizeID = LZ4F_max256KB;
  options.frameInfo.blockMode = LZ4F_blockIndependent;
  options.frameInfo.blockChecksumFlag = LZ4F_blockChecksumEnabled;
  options.frameInfo.dictID = tag;
  return options;
}

// With room for the worst case, only memory can be lacking.
size_t Checked(size_t result) {
  if (LZ4F_isError(result) != 0) throw std::bad_alloc();
  return result;
}

}  // namespace

size_t FrameBound(size_t bytes) {
  const LZ4F_preferences_t options = FrameOptions(0);
  return LZ4F_HEADER_SIZE_MAX + LZ4F_compressBound(bytes, &options) +
         LZ4F_compressBound(0, &options);
}

std::string_view PackFrame(Scattered from, uint32_t tag, std::string& buffer) {
  LZ4F_cctx* context = nullptr;
  Checked(LZ4F_createCompressionContext(&context, LZ4F_VERSION));
  const std::unique_ptr<LZ4F_cctx, size_t (*)(LZ4F_cctx*)> owner(context,
                                                                 LZ4F_freeCompressionContext);
  buffer.resize(std::max(buffer.size(), FrameBound(from.pieces.size() * from.piece_bytes)));

  const LZ4F_preferences_t options = FrameOptions(tag);
  size_t size = Checked(LZ4F_compressBegin(context, buffer.data(), buffer.size(), &options));
  for (const void* piece : from.pieces) {
    size += Checked(LZ4F_compressUpdate(context, &buffer[size], buffer.size() - size, piece,
                                        from.piece_bytes, nullptr));
  }
  size += Checked(LZ4F_compressEnd(context, &buffer[size], buffer.size() - size, nullptr));
  return {buffer.data(), size};
}

absl::Status UnpackFrame(std::string_view frame, uint32_t tag, Scattered to) {
  const auto damaged = [] { return absl::DataLossError("it is damaged"); };
  LZ4F_dctx* context = nullptr;
  Checked(LZ4F_createDecompressionContext(&context, LZ4F_VERSION));
  const std::unique_ptr<LZ4F_dctx, size_t (*)(LZ4F_dctx*)> owner(context,
                                                                 LZ4F_freeDecompressionContext);

  LZ4F_frameInfo_t info{};
  size_t read = frame.size();
  size_t lacking = LZ4F_getFrameInfo(context, &info, frame.data(), &read);
  if (LZ4F_isError(lacking) != 0 || info.dictID != tag ||
      info.blockChecksumFlag != LZ4F_blockChecksumEnabled)
    return damaged();
  frame.remove_prefix(read);

  for (void* piece : to.pieces) {
    size_t written = to.piece_bytes;
    read = frame.size();
    lacking = LZ4F_decompress(context, piece, &written, frame.data(), &read, nullptr);
    if (LZ4F_isError(lacking) != 0 || written != to.piece_bytes) return damaged();
    frame.remove_prefix(read);
  }
  // Only the frame's end leaves nothing lacking, and by then every checksum has been met.
  return lacking == 0 && frame.empty() ? absl::OkStatus() : damaged();
}

}  // namespace noughts::internal
