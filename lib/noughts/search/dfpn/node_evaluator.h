#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "noughts/search/dfpn/four_search.h"
#include "noughts/search/dfpn/large_pairing.h"
#include "noughts/search/dfpn/pairing.h"
#include "noughts/search/dfpn/proof_table.h"

namespace noughts::internal {

// What can be said of the position on a board without a full search. It asks the rules which
// reductions are sound.
template <int Words>
class NodeEvaluator {
 public:
  using Bits = Bitboard<Words>;

  NodeEvaluator(const RuleSet& rules, LineCounts<Words>& board, const StrategyMaker<Words>& maker)
      : rules_(rules), board_(board), maker_(maker), threats_(board, maker) {}

  // Lets it try once more for a large pairing, which takes long.
  void AllowLargePairing() { large_pairing_ = true; }

  // Nothing if that does not solve it.
  std::optional<NodeResult<Words>> Solve(const Question& question) {
    const auto solved = [](bool mover_succeeds, Strategy<Words> strategy) {
      return NodeResult<Words>{ProofNumbers::Solved(mover_succeeds), false, std::move(strategy)};
    };
    const bool defending = question.side != question.attacker;
    // In normal play a win is taken at once, so only misère comes to a completed line.
    if (misere() && board_.HasLine(1 - question.side)) return solved(true, maker_.End());
    if (board_.empty().empty()) return solved(defending, maker_.End());
    if (!misere()) {
      if (auto win = threats_.Find(question.side, question.MovesOf(question.side)))
        return solved(true, *std::move(win));
    }
    if (IsBlocked(question))
      return solved(defending, maker_.Pairs(question.builder, question.moves, pairs_));
    return std::nullopt;
  }

  // How the other side would win if the side to move passed.
  std::optional<Answer<Words>> AnswerToPass(const Question& question) {
    if (misere()) return std::nullopt;
    const int other = 1 - question.side;
    // Where a stone can hurt, a pass stands for other moves only against a win at once.
    const int moves =
        std::min(question.MovesOf(other), rules_.Has(kStonesNeverHurt) ? kNoLimit : 1);
    std::optional<Strategy<Words>> win = threats_.Find(other, moves);
    if (!win) return std::nullopt;
    return Answer<Words>{kNoCell, *std::move(win)};
  }

  // The moves that matter most to the lines through them come first; in misère, last.
  std::span<const int> InOrder(const Bits& moves, const Question& question) {
    // By the stones that a line lacks. The attacker's lines count double.
    constexpr std::array kWeights = {0, 512, 256, 128, 64, 45, 22, 11};
    std::fill_n(urgencies_.begin(), rules_.spec().cells(), 0);
    for (const int side : {0, 1}) {
      const int share =
          misere() ? (side == question.side ? -2 : -1) : (side == question.attacker ? 2 : 1);
      board_.ForEachLive(side, [&](int line, int lack) {
        if (lack > question.MovesOf(side)) return;
        const int weight = share * kWeights[std::min<int>(lack, kWeights.size() - 1)];
        for (const int cell : rules_.sets()[line].cells) urgencies_[cell] += weight;
      });
    }
    // A cell's place is the number of those that come before it. Counting them needs no branch, and
    // is quicker than a sort. A weight that is too large for a key spoils only the order.
    constexpr int64_t kMostWeight = 1 << 21;
    std::array<int32_t, kMaxCells> keys;
    int count = 0;
    for (const int cell : moves)
      keys[count++] = static_cast<int32_t>(
          cell - kMaxCells * std::clamp(urgencies_[cell], -kMostWeight, kMostWeight));
    order_.resize(count);
    for (int i = 0; const int cell : moves) {
      int place = 0;
      for (int other = 0; other < count; ++other) place += keys[other] < keys[i] ? 1 : 0;
      order_[place] = cell;
      ++i;
    }
    return order_;
  }

 private:
  bool misere() const { return rules_.rules().misere; }

  // Whether the builder can be kept from every line, with the pairs that this leaves in pairs_.
  bool IsBlocked(const Question& question) {
    open_.count = 0;
    board_.ForEachLive(question.builder, [&](int line, int lack) {
      if (lack <= question.moves && open_.count++ < OpenLines::kMostLines)
        near_[open_.count - 1] = line;
    });
    pairs_.clear();
    if (open_.count == 0) return true;
    if (!rules_.Has(kPairing) || question.side != question.attacker) return false;
    if (open_.count > OpenLines::kMostLines) {
      if (!std::exchange(large_pairing_, false)) return false;
      std::vector<AnyBits> lines;
      board_.ForEachLive(question.builder, [&](int line, int lack) {
        if (lack <= question.moves)
          lines.push_back(AnyBits::From<Words>(board_.EmptyCellsOf(line).words));
      });
      return FindLargePairing(rules_, lines, pairs_);
    }
    for (int i = 0; i < open_.count; ++i) {
      OpenLines::Line& line = open_.lines[i];
      line.size = 0;
      for (const int cell : board_.EmptyCellsOf(near_[i])) {
        if (line.size < OpenLines::kMostCells) line.cells[line.size++] = cell;
      }
    }
    return FindPairing(open_, pairs_);
  }

  const RuleSet& rules_;
  LineCounts<Words>& board_;
  const StrategyMaker<Words>& maker_;
  FourSearch<Words> threats_;
  OpenLines open_;
  bool large_pairing_ = false;
  std::array<int, OpenLines::kMostLines> near_{};
  std::vector<int16_t> pairs_;
  std::vector<int> order_;
  std::array<int64_t, kMaxCells> urgencies_{};
};

}  // namespace noughts::internal
