#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "noughts/search/threats/patterns.h"

namespace noughts::internal {

// A small network that estimates what a position would cost to prove. Each empty cell turns its
// patterns into some features, and one hidden layer weighs their sums over the board. It only
// orders the search, so no answer depends on it. tools/fit_guide.cc fits the weights.
struct GuideWeights {
  static constexpr int kFeatures = 32;
  static constexpr int kHidden = 48;
  using Features = std::array<float, kFeatures>;
  using Hidden = std::array<float, kHidden>;

  // A cost is the logarithm of a number of positions.
  enum Output : uint8_t {
    kDefenderCost,  // With the defender to move.
    kAttackerCost,  // With the attacker to move, and no quick win.
    kQuickWin,      // The log odds that the attacker, to move, has a quick win.
  };
  using Outputs = std::array<float, 4>;

  static const GuideWeights& Fitted();

  Hidden HiddenOf(const Features& sums) const;
  Outputs OutputsOf(const Hidden& hidden) const;

  std::array<Features, kPatternPairs> of_patterns;
  std::array<Hidden, kFeatures> of_features;
  Hidden hidden_bias;
  std::array<Outputs, kHidden> of_hidden;
  Outputs output_bias;
};

inline constexpr int kGuideWeights = sizeof(GuideWeights) / sizeof(float);
inline constexpr float kGuideWeightUnit = 1.F / 512;
extern const std::array<int16_t, kGuideWeights> kFittedGuideWeights;

// The cost of a position that the attacker is not expected to win.
inline constexpr float kHopelessCost = 24;

// The network's outputs for one position, and for those a move away.
class Guide {
 public:
  explicit Guide(const GuideWeights& weights) : weights_(weights) {}

  // The board must stay as it is while After is in use.
  void Set(const PatternBoard& board);
  GuideWeights::Outputs After(int side, int cell) const;

 private:
  const GuideWeights& weights_;
  const PatternBoard* board_ = nullptr;
  std::array<GuideWeights::Features, kMaxCells> inputs_{};  // Before they are cut off at 0.
  GuideWeights::Features sums_{};
};

}  // namespace noughts::internal
