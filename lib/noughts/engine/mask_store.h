#pragma once

// The memory behind BitRules: a game's win masks, and for each cell the masks through it.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/rules/rule_set.h"

namespace noughts::internal {

// Each list of flanks runs beside its list of lines, or is empty if no line has a flank.
template <typename Bits>
struct MaskView {
  std::span<const Bits> lines;
  std::span<const Bits> flanks;
  std::span<const Bits> through;
  std::span<const Bits> through_flanks;
  std::span<const uint32_t> through_start;  // For each cell, and one more.
};

template <typename Bits>
class MaskStore {
 public:
  explicit MaskStore(const RuleSet& rule_set) {
    std::vector<std::vector<size_t>> by_cell(rule_set.spec().cells());
    for (const WinningSet& set : rule_set.sets()) {
      for (const int cell : set.cells) by_cell[cell].push_back(lines_.size());
      lines_.push_back(MaskOf(set.cells));
      if (rule_set.has_flanks()) flanks_.push_back(MaskOf(set.flanks));
    }
    for (const std::vector<size_t>& numbers : by_cell) {
      for (const size_t i : numbers) {
        through_.push_back(lines_[i]);
        if (rule_set.has_flanks()) through_flanks_.push_back(flanks_[i]);
      }
      through_start_.push_back(static_cast<uint32_t>(through_.size()));
    }
  }

  MaskView<Bits> view() const {
    return {lines_, flanks_, through_, through_flanks_, through_start_};
  }

 private:
  static Bits MaskOf(const std::vector<int>& cells) {
    Bits mask;
    for (const int cell : cells) mask.Add(cell);
    return mask;
  }

  std::vector<Bits> lines_;
  std::vector<Bits> flanks_;
  std::vector<Bits> through_;
  std::vector<Bits> through_flanks_;
  std::vector<uint32_t> through_start_ = {0};
};

// The same for tic-tac-toe, as constants that the compiler can build into its code.
class TicTacToeMasks {
 public:
  using Bits = Bitboard<1>;

  constexpr TicTacToeMasks() {
    constexpr std::array<std::array<int, 2>, 8> kFirstAndStep = {
        {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}}};
    for (size_t i = 0; i < lines_.size(); ++i) {
      for (int n = 0; n < 3; ++n) lines_[i].Add(kFirstAndStep[i][0] + n * kFirstAndStep[i][1]);
    }
    uint32_t used = 0;
    for (int cell = 0; cell < 9; ++cell) {
      for (const Bits& line : lines_) {
        if (line.Has(cell)) through_[used++] = line;
      }
      through_start_[cell + 1] = used;
    }
  }

  constexpr MaskView<Bits> view() const { return {lines_, {}, through_, {}, through_start_}; }

 private:
  std::array<Bits, 8> lines_{};
  std::array<Bits, 24> through_{};
  std::array<uint32_t, 10> through_start_{};
};

}  // namespace noughts::internal
