#include "noughts/engine/playouts.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/random_games.h"

namespace noughts {
namespace internal {
namespace {

Tally PlayRandomOrders(const Position& start, uint64_t games, uint64_t seed) {
  RandomGames batch(start, seed);
  Tally tally;
  for (uint64_t left = games; left > 0;) {
    const auto used = static_cast<int>(std::min<uint64_t>(left, RandomGames::kGames));
    batch.Play();
    tally += batch.Count(used);
    left -= used;
  }
  return tally;
}

// For any rules, from a position in progress.
template <typename RulesPtr>
Tally PlayMoveByMove(RulesPtr rules, const Position& start, uint64_t games, uint64_t seed) {
  const auto first_stones = Access::StonesOf<BitsOf<RulesPtr>>(start);
  std::vector<int> first_moves;
  for (const int cell : rules->Moves(first_stones.all())) first_moves.push_back(cell);
  const int cols = rules->spec().cols;
  Random random(seed);
  Tally tally;
  std::vector<int> moves;
  for (uint64_t game = 0; game < games; ++game) {
    auto stones = first_stones;
    moves = first_moves;
    for (Mark mover = start.to_move(); !moves.empty(); mover = Opponent(mover)) {
      int& cell = moves[random.Below(moves.size())];
      stones.of(mover).Add(cell);
      if (rules->CompletesLine(stones, mover, cell)) {
        ++(mover == Mark::kX ? tally.x_wins : tally.o_wins);
        break;
      }
      if (rules->gravity() && cell >= cols) {
        cell -= cols;
      } else {
        cell = moves.back();
        moves.pop_back();
      }
    }
  }
  tally.draws = games - tally.total();
  return tally;
}

// The faster ways count on X's having started.
Tally PlayFromSetUp(const Position& start, uint64_t games, uint64_t seed) {
  Random random(seed);
  Tally tally;
  for (uint64_t game = 0; game < games; ++game) {
    Position position = start;
    for (auto moves = position.LegalMoves(); !moves.empty(); moves = position.LegalMoves())
      TryMove(position, moves[random.Below(moves.size())]);
    ++tally.of(position.outcome());
  }
  return tally;
}

// By the owner of the line.
Tally PlayOut(const Position& start, uint64_t games, uint64_t seed) {
  const RuleSet& rule_set = RulesOf(start.game());
  if (rule_set.Has(kAnyOrder)) return PlayRandomOrders(start, games, seed);
  if (rule_set.Has(kSameGoal) && !rule_set.has_flanks() && start.game().cells() <= 64)
    return PlayFallingGames(start, games, seed);
  return WithRules(start.game(),
                   [&](auto rules) { return PlayMoveByMove(rules, start, games, seed); });
}

}  // namespace
}  // namespace internal

Tally RandomPlayouts(const Position& start, uint64_t games, uint64_t seed) {
  if (start.is_set_up()) return internal::PlayFromSetUp(start, games, seed);
  if (start.outcome() == Outcome::kInProgress)
    return internal::WinnersOf(start.game(), internal::PlayOut(start, games, seed));
  Tally tally;
  tally.of(start.outcome()) = games;
  return tally;
}

}  // namespace noughts
