#include "noughts/positions/selection.h"

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"

namespace noughts::internal {

absl::Status SampleRandomGames(const Game& game, const PositionFilter& filter, uint64_t count,
                               uint64_t seed, const PositionVisitor& visit,
                               const Resources& resources) {
  constexpr int kMostFruitlessGames = 10'000;
  NOUGHTS_RETURN_IF_ERROR(Validate(game, filter));
  // A set that may be doubling, and the caller's list.
  const double held =
      std::min(static_cast<double>(count), MostPositions(game, PliesOf(game, filter)));
  NOUGHTS_RETURN_IF_ERROR(RequireMemory(resources,
                                        std::llround(std::min(held * 5 * sizeof(Position), 0x1p62)),
                                        "a sample of " + Counted(count, "position")));
  const auto [first, last] = PliesOf(game, filter);
  Progress progress(resources, "sample", count);
  Random random(seed);
  absl::flat_hash_set<AnyStones> known;
  for (int fruitless = 0; known.size() < count && fruitless < kMostFruitlessGames; ++fruitless) {
    std::vector<Position> fitting;
    for (Position position(game);;) {
      if (position.ply() >= first &&
          filter.outcome.value_or(position.outcome()) == position.outcome())
        fitting.push_back(position);
      const std::vector<Cell> moves = position.LegalMoves();
      if (moves.empty() || position.ply() == last) break;
      TryMove(position, moves[random.Below(moves.size())]);
    }
    if (!progress.Advance(0)) return progress.status();
    if (fitting.empty()) continue;
    Position& chosen = fitting[random.Below(fitting.size())];
    if (filter.canonical) chosen = chosen.Canonical();
    if (!known.insert(Access::StonesOf<AnyBits>(chosen)).second) continue;
    if (!visit(chosen)) break;
    progress.Advance(1);
    fruitless = -1;
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
