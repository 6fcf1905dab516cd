#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "noughts/sweep/free_play/layout.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// What a job sweeps for.
struct SweepGoal {
  bool solves = false;
  bool saves = false;
  std::optional<int> up_to_ply = std::nullopt;  // The last that is counted and saved.
  bool distances = false;
  int sample = 0;  // How many positions' values to list.

  int LastCountedPly(int cells) const { return std::min(up_to_ply.value_or(cells), cells); }
};

// How large a job's sweeps are, in either layout. The counts are of tiles.
struct SweepSizes {
  int planes = 1;
  int threads = 1;                    // As many as are allowed and worth starting.
  int longest_slice = 0;              // The most tiles in a band or a strip.
  std::optional<int> last_saved_ply;  // If a table leaves the later ones to a search.
  int open_slices = 0;                // The most that one task reads, makes and is sent.

  uint64_t forward_tiles = 0;
  uint64_t backward_tiles = 0;  // Of one backward sweep.
  uint64_t saved_tiles = 0;     // The part of those that a table would hold.
  uint64_t saved_blocks = 0;
  uint64_t kept_tiles = 0;   // Those of the census that the solver needs.
  uint64_t two_plies = 0;    // The most in two plies in a row, beside those.
  uint64_t strips = 0;       // The most that are alive at once.
  uint64_t group_tiles = 0;  // For PlanPly, under gravity.

  uint64_t peak_tiles = 0;   // The most that are alive at once in one process's memory.
  uint64_t ply_share = 0;    // The same for one of several ranks.
  uint64_t block_share = 0;  // What a rank holds between the passes over a block.

  // The sweeper's memory, beside its store's.
  uint64_t own_bytes = 0;
  uint64_t bytes_per_thread = 0;
  uint64_t cache_bytes = 0;  // Only beside a MemoryStore.

  uint64_t tile_bytes() const { return TileBytes(planes); }
  uint64_t SweeperBytes(int with_threads) const {
    return own_bytes + with_threads * bytes_per_thread;
  }
};

// The most of a block that one rank holds, by bands, by strips, or on the way between.
inline uint64_t ShareOf(const Block& block, int ranks) {
  return ranks == 1 ? block.tiles() : block.tiles() / ranks + block.bands + block.strips;
}

}  // namespace noughts::internal
