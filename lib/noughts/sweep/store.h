#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "noughts/sweep/free_play/layout.h"
#include "noughts/sweep/free_play/schedule.h"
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
  return static_cast<uint64_t>(block.content) << 61 | uint64_t{block.centre} << 40 |
         static_cast<uint64_t>(strip) << 24 | block.ply << 16 | block.a.x << 8 | block.a.o;
}

constexpr int PlyOfKey(uint64_t key) { return static_cast<int>(key >> 16 & 0xFF); }

enum class Use : uint8_t {
  kCreate,  // The tiles do not exist yet, and come with arbitrary contents.
  kUpdate,
  kRead,  // The chain's next pass takes them.
  kTake,  // A read after which the tiles are never asked for again.
  kPeek,  // A read of a block that stays until it is dropped.
};

// One pass over a block. In free play, that is moves in half B by bands, or moves in half A and the
// win masks by strips. Under gravity, drafts are made by bands, and their block by strips.
struct Pass {
  Block block;
  Axis axis;
  // Each slice visits the slice with the same number of this finished block.
  std::optional<Block> source = std::nullopt;
  Axis source_axis = Axis::kStrip;
  Use source_use = Use::kTake;
};

// The making of one ply, or of some of its blocks.
struct PlyWork {
  // Every rank calls these for each chain, before its first pass and after its last.
  struct ChainHooks {
    absl::FunctionRef<void(int chain)> open;
    absl::FunctionRef<void(int chain)> close;
  };

  // The passes of a chain go in order, and different chains are independent.
  std::span<const std::vector<Pass>> chains;
  bool opens_sweep;  // Whatever the store holds is dead.
  int threads;
  std::optional<ChainHooks> hooks;
  // Does one slice of a pass, through Store::Visit. The stage is the pass's number in its chain.
  absl::FunctionRef<absl::Status(int worker, TaskId task)> run;
  // Told on the caller's thread, in the order of `chains`, of strips that every rank has finished.
  absl::FunctionRef<absl::Status(const Block& block, int first, int end)> finished;
};

// Where blocks live. This is all that the sweep knows of them: it never asks for a whole block, and
// each thread has only a few slices open at a time.
class Store {
 public:
  virtual ~Store() = default;

  // Runs this rank's share of the work, in an order that suits the place.
  virtual absl::Status Make(const PlyWork& work) = 0;

  // Lends a slice's tiles to `work`. Threads call this at once, but never for slices that cross,
  // unless both are only read.
  virtual absl::Status Visit(const Slice& slice, Use use, absl::FunctionRef<void(Tiles)> work) = 0;

  // The tiles of the source that a thread will most likely read after this one, as far as they are
  // in memory. They are only to be fetched into the cache, as another thread may take them at any
  // time.
  virtual std::vector<Row*> LocateNext(Slice source) = 0;

  // Frees a finished block that has only been peeked at, between two calls of Make.
  virtual void Drop(const Block& block) = 0;
};

}  // namespace noughts::internal
