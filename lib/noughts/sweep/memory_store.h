#ifndef NOUGHTS_SWEEP_MEMORY_STORE_H_
#define NOUGHTS_SWEEP_MEMORY_STORE_H_

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/sweep/half.h"
#include "noughts/sweep/store.h"
#include "noughts/sweep/tile_pool.h"

namespace noughts::internal {

// Keeps all tiles in one pool. A new band lands on the memory of the band that it was made from, so
// little more than one ply is ever resident.
class MemoryStore : public Store {
 public:
  static absl::StatusOr<std::unique_ptr<MemoryStore>> Create(const Layout& layout);

  // The most memory that one can take.
  static uint64_t Bytes(const Layout& layout);

  MemoryStore(const Layout& layout, Pages pages)
      : pool_(std::move(pages), layout.symmetries(), layout.PeakTiles()) {}

  absl::Status Make(const PlyWork& work) override;
  absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) override;

 private:
  // A block's tiles, band by band.
  struct Table {
    int ply = -1;
    std::vector<Row*> tiles;
  };

  absl::StatusOr<std::vector<Row*>> Open(const Slice& slice, Use use);

  TilePool pool_;
  std::mutex mutex_;                      // Guards the tables.
  std::array<ByClass<Table>, 2> tables_;  // For even and odd plies.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_MEMORY_STORE_H_
