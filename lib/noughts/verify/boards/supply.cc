#include "noughts/verify/boards/supply.h"

#include "absl/strings/str_format.h"
#include "noughts/engine/game_rules.h"
#include "noughts/sweep/layout.h"

namespace noughts::internal {

absl::StatusOr<Supply> SupplyFor(const Game& game, const VerifyOptions& options) {
  if (options.domain == Domain::kAll && game.rules().gravity) {
    return absl::InvalidArgumentError(
        "--domain all does not go with gravity: a checker may rely on every stone resting on "
        "another");
  }
  if (!IsExhaustive(game, options)) return ChosenBoards(game, options);
  if (game.cells() > kMaxSweepCells) {
    return absl::OutOfRangeError(absl::StrFormat(
        "an exhaustive check takes at most %d cells, and %s has %d; leave out --exhaustive",
        kMaxSweepCells, SizeText(game), game.cells()));
  }
  return EveryBoard(game, options);
}

}  // namespace noughts::internal
