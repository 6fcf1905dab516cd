#include "noughts/search/threats/move_lister.h"

#include <algorithm>
#include <cmath>

namespace noughts::internal {

std::optional<ThreatWin> MoveLister::QuickWin(const SideStones& stones,
                                              std::span<const ThreatTree* const> trees, int nodes) {
  for (const ThreatTree* tree : trees) {
    if (std::optional<ThreatWin> win = prover_.Replay(stones, *tree)) return win;
  }
  if (nodes == 0) return std::nullopt;
  return prover_.Search(stones, nodes);
}

std::vector<CostedMove> MoveLister::Attacks(const SideStones& stones) {
  board_.Set(stones);
  const auto where = [&](const AnyBits& cells, int side, LinePattern least) {
    AnyBits found;
    cells.ForEach([&](int cell) {
      if (board_.BestAt(side, cell) >= least) found.Add(cell);
    });
    return found;
  };
  AnyBits moves = where(board_.Fours(kDefender), kDefender, kFive);
  if (moves.empty() && !where(board_.Fours(kDefender), kDefender, kOpenFour).empty())
    moves = board_.Fours(kDefender) | board_.Fours(kAttacker);
  if (moves.empty()) {
    moves = where(board_.empty(), kAttacker, kClosedTwo);
    moves = moves.empty() ? board_.empty() : moves | board_.Threats(kDefender);
  }
  guide_.Set(board_);
  std::vector<CostedMove> attacks;
  for (const int cell : moves) {
    attacks.push_back({static_cast<int16_t>(cell),
                       PositionsOf(guide_.After(kAttacker, cell)[GuideWeights::kDefenderCost])});
  }
  std::ranges::stable_sort(attacks, {}, &CostedMove::cost);
  return attacks;
}

std::optional<Defences> MoveLister::DefencesOf(const SideStones& stones) {
  if (prover_.finder().DefenderHasFours(stones)) return std::nullopt;
  board_.Set(stones);
  if (board_.empty().empty() || prover_.DefenderCompletes(stones)) return std::nullopt;
  Defences defences = {QuickWin(stones, {}), {}, {}};
  AnyBits real = board_.empty();
  if (defences.after_pass) {
    real = defences.after_pass->zone & (defences.after_pass->core | CountersIn(stones));
    defences.idle = defences.after_pass->zone.Without(real);
  }
  guide_.Set(board_);
  for (const int cell : real) defences.real.push_back(CostOfDefence(cell));
  std::ranges::stable_sort(defences.real, std::greater(), &CostedMove::expected);
  return defences;
}

CostedMove MoveLister::CostOf(const SideStones& stones, int cell) {
  board_.Set(stones);
  guide_.Set(board_);
  return {static_cast<int16_t>(cell), CostOfDefence(cell).cost};
}

AnyBits MoveLister::CountersIn(const SideStones& stones) {
  board_.Set(stones);
  return board_.Threats(kDefender);
}

CostedMove MoveLister::CostOfDefence(int cell) const {
  const GuideWeights::Outputs outputs = guide_.After(kDefender, cell);
  return {static_cast<int16_t>(cell), PositionsOf(outputs[GuideWeights::kAttackerCost]),
          1 / (1 + std::exp(outputs[GuideWeights::kQuickWin]))};
}

float MoveLister::PositionsOf(float cost) const {
  return std::exp(trust_ * std::clamp(cost, 0.F, 1.5F * kHopelessCost));
}

}  // namespace noughts::internal
