#ifndef NOUGHTS_SWEEP_STORE_H_
#define NOUGHTS_SWEEP_STORE_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

enum class Axis : uint8_t { kBand, kStrip };

// One row of a block's tiles (a band), or one column of them (a strip).
struct Slice {
  Block block;
  Axis axis;
  int index;

  int tiles() const { return axis == Axis::kBand ? block.strips : block.bands; }
};

enum class Use : uint8_t {
  kCreate,  // The tiles do not exist yet, and come with arbitrary contents.
  kUpdate,
  kRead,
  kTake,  // A read after which the tiles are never asked for again.
};

// Where blocks live. This is all that the sweep knows of them: it never asks for a whole block, and
// each thread has one slice open at a time.
class Store {
 public:
  virtual ~Store() = default;

  // Lends a slice's tiles to `work`. Threads call this at once, but never for slices that cross.
  // Only two consecutive plies are in use at any time.
  virtual absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) = 0;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_STORE_H_
