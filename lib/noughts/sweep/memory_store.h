#ifndef NOUGHTS_SWEEP_MEMORY_STORE_H_
#define NOUGHTS_SWEEP_MEMORY_STORE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/pages.h"
#include "noughts/sweep/half.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/store.h"

namespace noughts::internal {

// Keeps tiles in one pool. The tile freed last is handed out first, so a new band lands on the
// memory of the band that it was made from, which is still in the cache, and little more than one
// ply is ever resident.
class MemoryStore : public Store {
 public:
  static absl::StatusOr<std::unique_ptr<MemoryStore>> Create(const Layout& layout);

  // The most memory that one can take.
  static uint64_t Bytes(const Layout& layout);

  MemoryStore(const Layout& layout, Pages pool);

  absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) override;

 private:
  // A block's tiles, band by band.
  struct Table {
    int ply = -1;
    std::vector<Row*> tiles;
  };

  std::vector<Row*> Open(const Slice& slice, Use use);
  Row* NewTile();

  const int tile_side_;
  const Pages pool_;

  std::mutex mutex_;  // Guards all below.
  Row* untouched_;
  std::vector<Row*> freed_;
  std::array<ByClass<Table>, 2> tables_;  // For even and odd plies.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_MEMORY_STORE_H_
