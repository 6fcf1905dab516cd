#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "noughts/search/threats/guide.h"
#include "noughts/search/threats/threat_prover.h"

namespace noughts::internal {

// A move, and the guide's estimate of the positions that its proof would take.
struct CostedMove {
  int16_t cell;
  float cost;
  // For a defence: the chance that no quick win answers it. The cost is for that case.
  float chance = 1;

  float expected() const { return 1 + chance * cost; }
};

// What the defender can do in a position.
struct Defences {
  std::optional<ThreatWin> after_pass;  // It answers every move outside its zone.
  std::vector<CostedMove> real;         // The hardest first.
  AnyBits idle;  // These are in the zone, but neither meet the threat nor make one.
};

// Lists the moves of either side that are worth a search, and tries for quick wins. It is for one
// thread.
class MoveLister {
 public:
  // What the finder gets for a quick win.
  static constexpr int kQuickNodes = 300;

  // The guide's costs are raised to the power `trust`.
  MoveLister(const RuleSet& rules, const PatternTable& table, const GuideWeights& weights,
             float trust)
      : trust_(trust), prover_(rules, table), board_(table), guide_(weights) {}

  // For the attacker to move. It tries those trees first, and then the finder.
  std::optional<ThreatWin> QuickWin(const SideStones& stones,
                                    std::span<const ThreatTree* const> trees,
                                    int nodes = kQuickNodes);

  // The attacker's moves, the cheapest first. It leaves out those that build nothing.
  std::vector<CostedMove> Attacks(const SideStones& stones);

  // Nothing if the defender seems to have the game in hand.
  std::optional<Defences> DefencesOf(const SideStones& stones);

  // For a defence that the guide was not expected to need.
  CostedMove CostOf(const SideStones& stones, int cell);

  // The defender's moves that make an open three or more.
  AnyBits CountersIn(const SideStones& stones);

 private:
  CostedMove CostOfDefence(int cell) const;
  float PositionsOf(float cost) const;

  float trust_;
  ThreatProver prover_;
  PatternBoard board_;
  Guide guide_;
};

}  // namespace noughts::internal
