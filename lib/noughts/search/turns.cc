#include "noughts/search/turns.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "noughts/base/clock.h"
#include "noughts/engine/dispatch.h"

namespace noughts::internal {
namespace {

constexpr double kMostRatio = 64;  // Of one search's time to another's.

uint64_t BytesForWins(const Game& game, uint64_t bytes) {
  if (!PatternTable::Suits(RulesOf(game))) return 0;
  return Turns::IsLarge(game) ? bytes / 4 * 3 : bytes / 8;
}

}  // namespace

ByPlayer<bool> MayWin(const Position& position) {
  // An extra stone never hurts, so the first player could take over any winning strategy of the
  // second's.
  const RuleSet& rules = RulesOf(position.game());
  ByPlayer<bool> may_win;
  may_win[position.to_move()] = true;
  may_win[Opponent(position.to_move())] =
      position.ply() > 0 || !rules.Has(kSameGoal) || !rules.Has(kStonesNeverHurt);
  return may_win;
}

Turns::Turns(Game game, int threads, uint64_t most_bytes, Journal* journal)
    : game_(std::move(game)),
      threads_(threads),
      most_bytes_(most_bytes),
      win_bytes_(BytesForWins(game_, most_bytes)),
      journal_(journal) {}

bool Turns::IsLarge(const Game& game) {
  constexpr size_t kMostLines = 150;
  return PatternTable::Suits(RulesOf(game)) && RulesOf(game).sets().size() > kMostLines;
}

WinSearch* Turns::win_search() {
  if (win_search_ == nullptr && PatternTable::Suits(RulesOf(game_)))
    win_search_ = std::make_unique<WinSearch>(RulesOf(game_), threads_, win_bytes_, journal_);
  return win_search_.get();
}

SideStones Turns::StonesFor(const Position& position, Mark attacker) {
  const AnyStones stones = Access::StonesOf<AnyBits>(position);
  return {stones.of(attacker), stones.of(Opponent(attacker))};
}

std::optional<Turns::Win> Turns::Run(const Position& position, ByPlayer<bool> may_win, Watch& watch,
                                     absl::FunctionRef<bool(Watch&)> complete) {
  if (!PatternTable::Suits(RulesOf(game_))) {
    complete(watch);
    return std::nullopt;
  }
  if (game_.endings().o_line != Outcome::kOWins) may_win[Mark::kO] = false;
  const Mark mover = position.to_move();
  const bool large = IsLarge(game_);
  // The cost at which a search for a win gets as much time as the complete one.
  const double even_cost = large && game_.cells() - position.ply() > 64 ? 1e8 : 300;
  if (position_ != position) {
    position_ = position;
    // On a small board, the complete search has a start that is enough for most positions.
    const double start = large ? 0 : 1;
    attackers_[mover] = {start, 0};
    attackers_[Opponent(mover)] = {start + 1e-4, 0};
    complete_seconds_ = large ? 2e-4 : 0;
  }

  constexpr double kShortestTurn = 5e-4;
  constexpr double kLongestTurn = 1;
  do {
    double least_cost = kGivenUp;
    for (const Mark side : {Mark::kX, Mark::kO})
      least_cost = may_win[side] ? std::min(least_cost, attackers_[side].cost + 1) : least_cost;
    Mark next = Mark::kEmpty;
    double least_seconds = complete_seconds_;
    for (const Mark side : {mover, Opponent(mover)}) {
      const double cost = attackers_[side].cost + 1;
      if (!may_win[side] || cost >= kGivenUp) continue;
      const double share = std::clamp(even_cost / cost, 1 / kMostRatio, kMostRatio) *
                           std::max(std::sqrt(least_cost / cost), 1 / kMostRatio);
      if (attackers_[side].seconds / share >= least_seconds) continue;
      least_seconds = attackers_[side].seconds / share;
      next = side;
    }

    double& seconds = next == Mark::kEmpty ? complete_seconds_ : attackers_[next].seconds;
    if (next != Mark::kEmpty && attackers_[next].cost == 0) seconds = 0;
    Watch turn = watch.AtMost(std::clamp(seconds / 2, kShortestTurn, kLongestTurn));
    const auto start = std::chrono::steady_clock::now();
    if (next == Mark::kEmpty) {
      if (complete(turn)) break;
    } else {
      const WinSearch::Result result =
          win_search()->Run(StonesFor(position, next), next == mover, turn);
      if (result.won) return Win{next, result.move, result.proof};
      attackers_[next].cost = result.cost + result.work / 16;
      if (attackers_[next].cost <= 2 * least_cost)
        answered_ = large && result.cost < even_cost ? result.answered : WinSearch::Answered();
    }
    seconds += SecondsSince(start);
  } while (watch.Going());
  return std::nullopt;
}

}  // namespace noughts::internal
