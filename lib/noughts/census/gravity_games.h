#ifndef NOUGHTS_CENSUS_GRAVITY_GAMES_H_
#define NOUGHTS_CENSUS_GRAVITY_GAMES_H_

// Under gravity the number of games has no closed form, and a sweep's bits cannot count it.

#include <cstdint>

#include "absl/status/status.h"
#include "noughts/census/census.h"
#include "noughts/sweep/sweep_context.h"

namespace noughts::internal {

// With more positions than this, `hash` runs only where it is asked for.
inline constexpr uint64_t kMostPositionsForGames = 100'000'000;

// Gives a census that has no games those of `hash`, or else the reason. Internal if that finds
// other positions. It releases the context's store, and all the ranks call it.
absl::Status AddGamesByHash(SweepContext& context, Census& census);

// Gives `census` the games of `other`, if only that has them. Internal, naming the ply, if the
// counts of the two differ.
absl::Status MergeCensus(const Census& other, Census& census);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_GRAVITY_GAMES_H_
