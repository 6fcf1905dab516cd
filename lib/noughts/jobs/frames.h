// Bytes on disk, compressed and checksummed, as LZ4 frames. A sweep passes through tiles so quickly
// that zstd, though twice as tight, would take most of a job's time.

#ifndef NOUGHTS_JOBS_FRAMES_H_
#define NOUGHTS_JOBS_FRAMES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace noughts::internal {

// Pieces of memory of one size, which count as if they lay end to end.
struct Scattered {
  std::span<void* const> pieces;
  size_t piece_bytes;
};

// The most that a frame of so many bytes takes.
size_t FrameBound(size_t bytes);

// The frame lies in `buffer`, which grows as needed. `tag` goes in its dictionary ID.
std::string_view PackFrame(Scattered from, uint32_t tag, std::string& buffer);

// DataLoss unless the frame is sound, has that tag, and fills `to` exactly.
absl::Status UnpackFrame(std::string_view frame, uint32_t tag, Scattered to);

}  // namespace noughts::internal

#endif  // NOUGHTS_JOBS_FRAMES_H_
