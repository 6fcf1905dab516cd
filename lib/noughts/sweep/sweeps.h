#pragma once

// The sweeps over all the plies of a game.

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/sweep_context.h"
#include "noughts/sweep/sweeper.h"

namespace noughts::internal {

// Makes every legal move from every position in progress, ply by ply, and counts each ply that has
// a position, as far as the context's goal. Its classes are those of the planes, which may be fewer
// than the game's symmetries.
absl::StatusOr<std::vector<LayerCount>> SweepForwards(SweepContext& context);

// The solver's sweeps. In each, one player aims to win by some ply, its horizon, and the other aims
// to prevent that.

// Who wins if a game ends with a line at this ply.
inline Mark WinnerAt(const Game& game, int ply) { return MoverAt(game.misere() ? ply : ply - 1); }

struct Horizon {
  Stage stage;
  Mark winner;
  int ply;

  int LastWinningPly(const Game& game) const {
    return WinnerAt(game, ply) == winner ? ply : ply - 1;
  }
};

// The two sweeps that give every value, where no game goes on beyond `last_ply`.
std::vector<Horizon> HorizonsForValues(int last_ply);

// Those that then give every distance: for each player, each earlier ply at which they may win,
// from the last to the first.
std::vector<Horizon> HorizonsForDistances(const Game& game, int last_ply);

// It has what Sweeper::Solve counts at each ply before the horizon.
using SweepDone = absl::FunctionRef<void(const Horizon& horizon, std::span<const uint64_t> counts)>;

// Sweeps from each horizon in turn, back to `first_ply`. Under gravity that must be 0. The counts
// mean something only at the plies that have their SolveStep::most_set_bits, if they need that.
absl::Status SweepBackwards(SweepContext& context, std::span<const Horizon> horizons, int first_ply,
                            Listeners listeners, SweepDone done,
                            std::span<const uint64_t> most_set_bits = {});

}  // namespace noughts::internal
