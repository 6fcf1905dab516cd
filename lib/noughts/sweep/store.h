#ifndef NOUGHTS_SWEEP_STORE_H_
#define NOUGHTS_SWEEP_STORE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// One row of a block's tiles (a band), or one column of them (a strip).
struct Slice {
  Block block;
  Axis axis;
  int index;

  int tiles() const { return axis == Axis::kBand ? block.strips : block.bands; }
};

// A number for a strip. Checkpoints hold these.
constexpr uint64_t KeyOfStrip(const Block& block, int strip) {
  return static_cast<uint64_t>(strip) << 24 | block.ply << 16 | block.a.x << 8 | block.a.o;
}

constexpr int PlyOfKey(uint64_t key) { return static_cast<int>(key >> 16 & 0xFF); }

enum class Use : uint8_t {
  kCreate,  // The tiles do not exist yet, and come with arbitrary contents.
  kUpdate,
  kRead,
  kTake,  // A read after which the tiles are never asked for again.
};

// One pass over a block: moves in half B by bands, or moves in half A and the win masks by strips.
struct Pass {
  Block block;
  Axis axis;
  std::optional<Block> source;  // In the neighbouring ply. Each slice visits the same slice of it.
  Use source_use;               // kRead if the chain's next pass takes it.
};

// The making of one ply.
struct PlyWork {
  // The passes of a chain go in order, and different chains are independent.
  std::vector<std::vector<Pass>> chains;
  bool opens_sweep;  // It has no sources, so whatever the store holds is dead.
  int threads;
  // Does one slice of a pass, through Store::Visit.
  absl::FunctionRef<absl::Status(int worker, const Pass& pass, int slice)> run;
  // Told on the caller's thread, in the order of `chains`, of strips that every rank has finished.
  absl::FunctionRef<absl::Status(const Block& block, int first, int end)> finished;
};

// Where blocks live. This is all that the sweep knows of them: it never asks for a whole block, and
// each thread has one slice open at a time.
class Store {
 public:
  virtual ~Store() = default;

  // Runs this rank's share of the work, in an order that suits the place.
  virtual absl::Status Make(const PlyWork& work) = 0;

  // Lends a slice's tiles to `work`. Threads call this at once, but never for slices that cross.
  // Only two consecutive plies are in use at any time.
  virtual absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) = 0;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_STORE_H_
