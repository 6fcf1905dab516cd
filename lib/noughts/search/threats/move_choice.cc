#include "noughts/search/threats/move_choice.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace noughts::internal {
namespace {

struct Candidate {
  int cell;
  double score = 0;
  bool lost = false;
};

// The moves that the guide likes best for attack and for defence, and all that meet a threat.
AnyBits LikelyMoves(MoveLister& lister, const SideStones& stones, std::array<bool, 2> counts) {
  constexpr size_t kOfEachKind = 12;
  AnyBits moves;
  const auto add = [&](const std::vector<CostedMove>& list, size_t most) {
    for (size_t i = 0; i < std::min(most, list.size()); ++i) moves.Add(list[i].cell);
  };
  if (counts[0]) add(lister.Attacks(stones), kOfEachKind);
  if (!counts[1]) return moves;
  if (const std::optional<Defences> defences = lister.DefencesOf({stones[1], stones[0]}))
    add(defences->real, defences->after_pass ? kMaxCells : kOfEachKind);
  return moves;
}

}  // namespace

int ChooseByGuide(WinSearch& search, const SideStones& stones, std::array<bool, 2> counts,
                  Watch& watch) {
  // Not to lose counts for more than a chance to win, and beyond this cost all are alike.
  constexpr double kForOwn = 0.6;
  constexpr double kFarCost = 1e8;
  std::vector<Candidate> candidates;
  for (const int cell : LikelyMoves(search.lister(), stones, counts)) candidates.push_back({cell});

  // Each round searches fewer moves for longer. A move that it leaves out keeps its score.
  size_t searched = candidates.size();
  for (uint64_t steps = 2; candidates.size() > 1 && steps < UINT32_MAX; steps *= 2) {
    std::vector<Candidate> next = candidates;
    for (Candidate& each : std::span(next).first(searched)) {
      if (each.lost) continue;
      const SideStones after = WithStone(stones, kAttacker, each.cell);
      each.score = 0;
      if (counts[1]) {
        const WinSearch::Result other = search.Run({after[1], after[0]}, true, watch, steps);
        each.lost = other.won;
        // Of moves that lose, the one that is hardest to beat.
        each.score =
            other.won ? std::log(other.work + 1) - 100 : std::log(std::min(other.cost, kFarCost));
      }
      if (counts[0] && !each.lost) {
        const WinSearch::Result own = search.Run(after, false, watch, steps / 2);
        if (own.won) return each.cell;
        each.score -= kForOwn * std::log(std::min(own.cost, kFarCost));
      }
    }
    std::ranges::stable_sort(next, std::greater(), &Candidate::score);
    candidates = next;
    if (!watch.Going() || candidates[1].lost) break;
    searched = std::min(candidates.size(), std::max<size_t>(3, searched * 2 / 3));
  }
  return candidates.empty() ? kNoCell : candidates.front().cell;
}

}  // namespace noughts::internal
