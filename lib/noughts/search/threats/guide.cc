#include "noughts/search/threats/guide.h"

#include <algorithm>
#include <bit>

namespace noughts::internal {

const GuideWeights& GuideWeights::Fitted() {
  static const auto fitted = [] {
    std::array<float, kGuideWeights> all;
    for (int i = 0; i < kGuideWeights; ++i) all[i] = kFittedGuideWeights[i] * kGuideWeightUnit;
    return std::bit_cast<GuideWeights>(all);
  }();
  return fitted;
}

GuideWeights::Hidden GuideWeights::HiddenOf(const Features& sums) const {
  Hidden hidden = hidden_bias;
  for (int i = 0; i < kFeatures; ++i) {
    for (int j = 0; j < kHidden; ++j) hidden[j] += sums[i] * of_features[i][j];
  }
  for (float& each : hidden) each = each > 0 ? each : 0;
  return hidden;
}

GuideWeights::Outputs GuideWeights::OutputsOf(const Hidden& hidden) const {
  Outputs outputs = output_bias;
  for (int i = 0; i < kHidden; ++i) {
    for (size_t j = 0; j < outputs.size(); ++j) outputs[j] += hidden[i] * of_hidden[i][j];
  }
  return outputs;
}

void Guide::Set(const PatternBoard& board) {
  board_ = &board;
  GuideWeights::Features sums{};
  board.empty().ForEach([&](int cell) {
    GuideWeights::Features input{};
    for (int direction = 0; direction < kDirections; ++direction) {
      const GuideWeights::Features& own = weights_.of_patterns[board.PairAt(cell, direction)];
      for (size_t i = 0; i < input.size(); ++i) input[i] += own[i];
    }
    for (size_t i = 0; i < input.size(); ++i) sums[i] += input[i] > 0 ? input[i] : 0;
    inputs_[cell] = input;
  });
  sums_ = sums;
}

GuideWeights::Outputs Guide::After(int side, int cell) const {
  const PatternTable& table = board_->table();
  GuideWeights::Features sums = sums_;
  for (size_t i = 0; i < sums.size(); ++i) sums[i] -= inputs_[cell][i] > 0 ? inputs_[cell][i] : 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    for (int n = 0; n < table.neighbours(); ++n) {
      const int next = table.Neighbours(cell, direction)[n];
      if (!board_->empty().Has(next)) continue;
      const uint32_t key = board_->KeyAt(next, direction);
      const GuideWeights::Features& before = weights_.of_patterns[table.PairOf(key)];
      const GuideWeights::Features& after =
          weights_.of_patterns[table.PairOf(key | table.BitFor(side, n))];
      for (size_t i = 0; i < sums.size(); ++i) {
        const float was = inputs_[next][i];
        const float is = was - before[i] + after[i];
        sums[i] += (is > 0 ? is : 0) - (was > 0 ? was : 0);
      }
    }
  }
  return weights_.OutputsOf(weights_.HiddenOf(sums));
}

}  // namespace noughts::internal
