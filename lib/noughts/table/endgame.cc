#include "noughts/table/endgame.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/sweep/free_play/layout.h"

namespace noughts::internal {
namespace {

// For each line that a player can still complete, the cells that it lacks.
using LackedCells = std::span<uint32_t>;

constexpr bool IsOneCell(uint32_t lacks) { return (lacks & (lacks - 1)) == 0; }

// Alpha-beta over such lists alone. A cell that is in none is never a better move than one that is.
// It gives 1 if the mover wins, 0 for a draw and -1 for a loss. Each ply's lists go to `room`.
int SearchEndgame(LackedCells own, LackedCells other, int empty, int alpha, int beta,
                  uint32_t* room) {
  if (std::ranges::any_of(own, IsOneCell)) return 1;
  uint32_t threats = 0;
  for (const uint32_t lacks : other) threats |= IsOneCell(lacks) ? lacks : 0;
  if ((threats & (threats - 1)) != 0) return -1;
  if (own.empty()) beta = std::min(beta, 0);
  if (other.empty()) alpha = std::max(alpha, 0);
  if (alpha >= beta) return 0;

  // The cells that more lines need come first.
  std::array<uint32_t, 3> needed_by{};
  for (const LackedCells lines : {own, other}) {
    for (const uint32_t lacks : lines) {
      needed_by[2] |= needed_by[1] & lacks;
      needed_by[1] |= needed_by[0] & lacks;
      needed_by[0] |= lacks;
    }
  }
  if (threats != 0) needed_by = {threats, 0, 0};
  for (const uint32_t cells :
       {needed_by[2], needed_by[1] & ~needed_by[2], needed_by[0] & ~needed_by[1]}) {
    for (uint32_t left = cells; left != 0 && alpha < beta; left &= left - 1) {
      const uint32_t cell = left & -left;
      uint32_t* end = room;
      for (const uint32_t lacks : own) {
        *end = lacks & ~cell;
        end += Bitboard<1>{{*end}}.count() <= (empty - 1) / 2 ? 1 : 0;
      }
      uint32_t* const middle = end;
      for (const uint32_t lacks : other) {
        *end = lacks;
        end += (lacks & cell) == 0 ? 1 : 0;
      }
      alpha = std::max(
          alpha, -SearchEndgame({middle, end}, {room, middle}, empty - 1, -beta, -alpha, end));
    }
  }
  return alpha;
}

}  // namespace

bool CanSearchEndgames(const Game& game) {
  return !game.rules().gravity && game.cells() <= kMaxSweepCells && RulesOf(game).Has(kSameGoal) &&
         RulesOf(game).Has(kStonesNeverHurt);
}

Outcome ValueOfEndgame(const Position& position) {
  const BitRules<1>& rules = SmallRules(position.game());
  const SmallStones stones = Access::StonesOf<Bitboard<1>>(position);
  const Mark mover = position.to_move();
  const int empty = rules.cells() - position.ply();
  std::vector<uint32_t> lists(2 * rules.lines().size() * (empty + 1) + 1);
  uint32_t* end = lists.data();
  const auto list = [&](Mark player, int moves) {
    uint32_t* const start = end;
    for (const Bitboard<1> line : rules.lines()) {
      const Bitboard<1> lacks = line.Without(stones.of(player));
      if ((line & stones.of(Opponent(player))).empty() && lacks.count() <= moves)
        *end++ = static_cast<uint32_t>(lacks.words[0]);
    }
    return LackedCells(start, end);
  };
  const LackedCells own = list(mover, (empty + 1) / 2);
  const LackedCells other = list(Opponent(mover), empty / 2);
  const int worth = SearchEndgame(own, other, empty, -1, 1, end);
  return worth == 0 ? Outcome::kDraw : WinFor(worth > 0 ? mover : Opponent(mover));
}

}  // namespace noughts::internal
