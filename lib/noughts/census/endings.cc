#include "noughts/census/endings.h"

#include <array>
#include <bit>
#include <span>

#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/subset_count.h"
#include "noughts/census/summary.h"
#include "noughts/engine/dispatch.h"
#include "noughts/sweep/layout.h"

namespace noughts::internal {

absl::StatusOr<std::vector<Ending>> CountEndings(const Game& game, const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(RequireMemory(resources, SubsetCountBytes(game, resources),
                                        "counting the endings of " + game.ToString()));
  std::vector<uint32_t> lines;
  for (const Bitboard<1>& line : SmallRules(game).lines())
    lines.push_back(static_cast<uint32_t>(line.words[0]));

  // The lines that a set holds are those whose low and high cells it both holds.
  constexpr int kLow = kMaxSweepCells / 2;
  using LineSet = Bitboard<2>;
  std::vector<std::array<LineSet, 2>> held(1 << kLow);
  for (uint32_t part = 0; part < held.size(); ++part) {
    for (int i = 0; i < std::ssize(lines); ++i) {
      if ((lines[i] % held.size() & ~part) == 0) held[part][0].Add(i);
      if ((lines[i] >> kLow & ~part) == 0) held[part][1].Add(i);
    }
  }

  // By worker, then by ply and line: pairs of a final position and a last move.
  std::vector<std::vector<uint64_t>> last_moves(ThreadLimit(resources));
  NOUGHTS_RETURN_IF_ERROR(
      ForEachEndedSet(game, resources, [&](int worker, uint32_t set, int ply, uint64_t positions) {
        const LineSet completed = held[set % held.size()][0] & held[set >> kLow][1];
        uint32_t shared = set;
        for (const int i : completed) shared &= lines[i];
        last_moves[worker].resize((game.cells() + 1) * lines.size());
        for (const int i : completed)
          last_moves[worker][ply * lines.size() + i] += positions * std::popcount(shared);
      }));

  std::vector<Ending> endings(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    absl::uint128 orders = 0;
    for (const std::vector<uint64_t>& counts : last_moves) {
      for (int ply = 1; ply <= game.cells() && !counts.empty(); ++ply) {
        const absl::uint128 games = counts[ply * lines.size() + i] * PathsAt(ply - 1);
        endings[i].games += games;
        orders += games * Factorial(game.cells() - ply);
      }
    }
    endings[i].random_play = LowestTerms(orders, Factorial(game.cells()));
    for (const int cell : Bitboard<1>{{lines[i]}})
      endings[i].cells.push_back(SpecOf(game).CellAt(cell));
  }
  return endings;
}

}  // namespace noughts::internal
