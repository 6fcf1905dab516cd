#include "noughts/search/endgame.h"

#include <algorithm>
#include <bit>

#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/search/searcher.h"

namespace noughts::internal {

bool Endgame::Suits(const Position& position) {
  constexpr int kInFreePlay = 16;
  constexpr int kFewColumns = 8;
  const Game& game = position.game();
  const int most = game.rules().gravity && game.cols() <= kFewColumns ? kMaxEmpty : kInFreePlay;
  return game.cells() - position.ply() <= most && RulesOf(game).Has(kSameGoal) &&
         !RulesOf(game).Has(kStonesNeverHurt) && !CanSearchByAlphaBeta(game);
}

Endgame::Endgame(const Position& position) : misere_(position.game().misere()) {
  WithRules(position.game(), [&]<typename R>(R rules) {
    const auto stones = Access::StonesOf<BitsOf<R>>(position);
    const auto empty = rules->EmptyCells(stones);
    all_ = (1U << empty.count()) - 1;
    if (rules->gravity()) columns_.resize(rules->spec().cols);
    for (int place = 0; const int cell : empty) {
      if (rules->gravity()) columns_[cell % columns_.size()] |= 1U << place++;
    }
    const auto among_empty = [&](const BitsOf<R>& cells) {
      unsigned bits = 0;
      unsigned bit = 1;
      for (const int cell : empty) {
        if (cells.Has(cell)) bits |= bit;
        bit <<= 1;
      }
      return bits;
    };
    for (int side = 0; side < 2; ++side) {
      const Mark player = side == 0 ? position.to_move() : Opponent(position.to_move());
      for (size_t i = 0; i < rules->lines().size(); ++i) {
        const auto& line = rules->lines()[i];
        if ((line & stones.of(Opponent(player))).empty() &&
            (rules->FlanksOf(i) & stones.of(player)).empty())
          needs_[side].push_back({among_empty(line), among_empty(rules->FlanksOf(i))});
      }
      std::ranges::sort(needs_[side]);
      needs_[side].erase(std::ranges::unique(needs_[side]).begin(), needs_[side].end());
    }
  });
  for (unsigned bit = 1; bit <= all_; bit <<= 1) order_.push_back(bit);
  std::ranges::stable_sort(order_, {}, [&](unsigned bit) {
    const auto has = [&](Need need) { return (need.cells & bit) != 0; };
    const auto lines =
        std::ranges::count_if(needs_[0], has) + std::ranges::count_if(needs_[1], has);
    return misere_ ? lines : -lines;
  });
  constexpr size_t kMostCellsForTable = 16;
  known_.resize(size_t{4} << std::min(order_.size(), kMostCellsForTable));
}

ScoreRange Endgame::Score(bool exact) {
  constexpr int kBeyond = kMaxEmpty + 1;
  const int reach = exact ? kBeyond : 1;
  const int score = Search(0, 0, 0, -reach, reach);
  return {score <= -reach ? -kBeyond : score, score >= reach ? kBeyond : score};
}

unsigned Endgame::Playable(unsigned empty) const {
  if (columns_.empty()) return empty;
  unsigned cells = 0;
  for (const unsigned column : columns_) cells |= std::bit_floor(column & empty);
  return cells;
}

int Endgame::AfterMove(int side, unsigned own, unsigned other, unsigned move, int alpha, int beta) {
  own |= move;
  const int left = std::popcount(all_ & ~(own | other));
  if (std::ranges::any_of(needs_[side], [&](Need need) {
        return (own & (need.cells | need.flanks)) == need.cells;
      }))
    return misere_ ? -left - 1 : left + 1;
  return left == 0 ? 0 : -Search(1 - side, other, own, -beta, -alpha);
}

int Endgame::Search(int side, unsigned own, unsigned other, int alpha, int beta) {
  const unsigned empty = all_ & ~(own | other);
  const int left = std::popcount(empty);
  const unsigned playable = Playable(empty);
  // The soonest that each can complete a line, as the score that it would give, and where at once.
  std::array<int, 2> soonest{};
  std::array<unsigned, 2> at_once{};
  for (int who = 0; who < 2; ++who) {
    for (const Need need : needs_[side ^ who]) {
      if (((need.cells & (who == 0 ? other : own)) | (need.flanks & (who == 0 ? own : other))) != 0)
        continue;
      const int lacking = std::popcount(need.cells & empty);
      soonest[who] = std::max(soonest[who], left + 2 - who - 2 * lacking);
      if (lacking == 1) at_once[who] |= need.cells & playable;
    }
  }
  if (!misere_ && at_once[0] != 0) return left;
  const uint64_t key = uint64_t{own} << 32 | other;
  Bounds& slot =
      known_[(key * uint64_t{0x9E3779B97F4A7C15}) >> (64 - std::countr_zero(known_.size()))];
  Bounds bounds = slot;
  if (bounds.key != key)
    bounds = {key, static_cast<int8_t>(-soonest[misere_ ? 0 : 1]),
              static_cast<int8_t>(soonest[misere_ ? 1 : 0])};
  if (bounds.least >= beta || bounds.least == bounds.most) return bounds.least;
  if (bounds.most <= alpha) return bounds.most;
  alpha = std::max<int>(alpha, bounds.least);
  beta = std::min<int>(beta, bounds.most);

  // No move that leaves a threat standing can be better than one that blocks.
  const unsigned moves = !misere_ && at_once[1] != 0 ? at_once[1] : playable;
  int best = -kMaxEmpty - 1;
  for (const unsigned move : order_) {
    if ((move & moves) == 0) continue;
    best = std::max(best, AfterMove(side, own, other, move, std::max(alpha, best), beta));
    if (best >= beta) break;
  }
  if (best > alpha) bounds.least = static_cast<int8_t>(best);
  if (best < beta) bounds.most = static_cast<int8_t>(best);
  slot = bounds;
  return best;
}

}  // namespace noughts::internal
