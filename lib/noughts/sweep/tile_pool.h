#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// Memory for tiles, for any thread. The tile freed last is handed out first, as it is still in the
// cache; and memory that is never needed is never touched.
class TilePool {
 public:
  // `pages` has room for `capacity` tiles.
  TilePool(Pages pages, int symmetries, uint64_t capacity)
      : pages_(std::move(pages)), symmetries_(symmetries), capacity_(capacity) {}

  size_t tile_bytes() const { return TileBytes(symmetries_); }
  uint64_t capacity() const { return capacity_; }
  uint64_t used();

  // Tiles that will not be read for a long time are kept apart from those that come and go within
  // the cache.
  enum class Term : uint8_t { kShort, kLong };

  // With arbitrary contents.
  absl::StatusOr<std::vector<Row*>> Take(size_t count, Term term = Term::kShort);
  void Free(Tiles tiles, Term term = Term::kShort);
  void FreeAll();

 private:
  uint64_t Used() const { return touched_ - freed_[0].size() - freed_[1].size(); }

  const Pages pages_;
  const int symmetries_;
  const uint64_t capacity_;
  std::mutex mutex_;  // Guards all below.
  uint64_t touched_ = 0;
  std::array<std::vector<Row*>, 2> freed_;  // By term.
};

}  // namespace noughts::internal
