#include "noughts/engine/playouts.h"

#include <algorithm>
#include <utility>

#include "noughts/engine/outcome.h"
#include "noughts/engine/random_games.h"

namespace noughts {

Tally RandomPlayouts(const Position& start, uint64_t games, uint64_t seed) {
  using internal::RandomGames;
  RandomGames batch(start, seed);
  Tally tally;
  for (uint64_t left = games; left > 0;) {
    const auto used = static_cast<int>(std::min<uint64_t>(left, RandomGames::kGames));
    batch.Play();
    tally += batch.Count(used);
    left -= used;
  }
  if (start.game().misere()) std::swap(tally.x_wins, tally.o_wins);
  return tally;
}

}  // namespace noughts
