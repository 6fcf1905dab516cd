#ifndef NOUGHTS_CENSUS_HASH_SEARCH_H_
#define NOUGHTS_CENSUS_HASH_SEARCH_H_

// The `hash` method: breadth-first search on one thread, with a hash table for each ply. It keeps
// one position of each symmetry class, with the paths to the whole class. It holds for all rules.

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/census/summary.h"
#include "noughts/engine/bitboard.h"

namespace noughts::internal {

inline constexpr int kMaxHashCells = 64;

// What a caller can take from the search, beside its counts.
struct HashOutputs {
  // Gets the canonical positions in progress of each ply, in rising order.
  std::vector<std::vector<SmallStones>>* in_progress = nullptr;
  // Sees the mover's stones after each move from a canonical position that completes a line, with
  // the paths through that move and its images.
  std::function<void(Bitboard<1> stones, const Paths& paths)> ending = nullptr;
  int last_ply = kMaxHashCells;  // It goes no further.
};

// The game is one that RequireCountable takes. ResourceExhausted if it outgrows the memory.
absl::StatusOr<MethodResult> HashSearch(const Game& game, const Resources& resources,
                                        const HashOutputs& outputs = {});

// An estimate from random boards. With `keeping`, it includes the positions in progress and a byte
// for each.
uint64_t HashSearchBytes(const Game& game, bool keeping = false);

// The same for a search whose largest ply is known to have so many classes.
uint64_t HashBytesFor(uint64_t classes);

// About how many classes of positions the game has.
double EstimateClasses(const Game& game);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_HASH_SEARCH_H_
