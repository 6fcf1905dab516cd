#include "noughts/verify/boards/supply.h"

#include "absl/strings/str_format.h"
#include "noughts/sweep/layout.h"

namespace noughts::internal {

absl::StatusOr<Supply> SupplyFor(const Game& game, const VerifyOptions& options) {
  if (!IsExhaustive(game, options)) return ChosenBoards(game, options);
  if (game.cells() > kMaxSweepCells) {
    return absl::OutOfRangeError(absl::StrFormat(
        "an exhaustive check takes at most %d cells, and %dx%d has %d; leave out --exhaustive",
        kMaxSweepCells, game.rows(), game.cols(), game.cells()));
  }
  return EveryBoard(game, options);
}

}  // namespace noughts::internal
