#pragma once

// What the search knows of a solved position: the relevance zones of the strategy that solves it,
// and its proof if one is wanted. docs/proof-format.md defines the zones and shows why they hold.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "noughts/search/dfpn/line_counts.h"
#include "noughts/search/dfpn/proof_steps.h"

namespace noughts::internal {

inline constexpr int kZones = 4;

// A limit on moves that no game reaches.
inline constexpr int kNoLimit = 2 * kMaxCells;

template <int Words>
struct Strategy {
  // It still works if the other side gets extra stones: the first outside zones[0], the second
  // outside zones[1], and so on. The last zone is for all the rest.
  std::array<Bitboard<Words>, kZones> zones;
  [[no_unique_address]] StepLink proof;
  int16_t move = kNoCell;  // Its first, if it starts with one.
};

// A strategy against a move, or against a pass, which is kNoCell.
template <int Words>
struct Answer {
  int cell;
  Strategy<Words> strategy;
};

// Makes strategies for the position that a board has at the time.
template <int Words>
class StrategyMaker {
 public:
  using Bits = Bitboard<Words>;
  using Kind = ProofStep::Kind;

  // Without `steps` it makes no proofs.
  StrategyMaker(const RuleSet& rules, const LineCounts<Words>& board, StepStore* steps)
      : board_(board), steps_(steps), zoned_(rules.Has(kStonesNeverHurt)) {}

  // The side to move completes a line at `cell`.
  Strategy<Words> Win(int side, int cell) const {
    Strategy<Words> made = Start(Bits::Of(cell));
    made.move = static_cast<int16_t>(cell);
    if (zoned_) {
      board_.ForEachLive(1 - side, [&](int line, int lack) {
        if (const Bits cells = board_.EmptyCellsOf(line); !cells.Has(cell)) Add(made, lack, cells);
      });
      Nest(made);
    } else {
      made.zones[0] = board_.Completions(1 - side) | Bits::Of(cell);
    }
    if (steps_ != nullptr) made.proof = steps_->Add({Kind::kWin, {static_cast<int16_t>(cell)}, {}});
    return made;
  }

  // The game is over.
  Strategy<Words> End() const {
    Strategy<Words> made = Start(board_.empty());
    if (steps_ != nullptr) made.proof = steps_->Add({Kind::kEnd, {}, {}});
    return made;
  }

  // The side gets no line in its next `moves`: these pairs, and the potential, hold those that are
  // near enough.
  Strategy<Words> Pairs(int side, int moves, std::span<const int16_t> pairs) const {
    Bits paired;
    for (const int cell : pairs) paired.Add(cell);
    Strategy<Words> made = Start(paired);
    if (zoned_) {
      board_.ForEachLive(side, [&](int line, int lack) {
        const Bits cells = board_.EmptyCellsOf(line);
        for (size_t i = 0; i < pairs.size(); i += 2) {
          if (cells.Has(pairs[i]) && cells.Has(pairs[i + 1])) return;
        }
        Add(made, std::max(1, lack - moves), cells);
      });
      Nest(made);
    }
    if (steps_ != nullptr)
      made.proof = steps_->Add({Kind::kPairs, {pairs.begin(), pairs.end()}, {}});
    return made;
  }

  // The side to move plays `cell`, and goes on with `then`.
  Strategy<Words> Move(int cell, Strategy<Words> then) const {
    then.move = static_cast<int16_t>(cell);
    for (Bits& zone : then.zones) zone = zoned_ ? zone | Bits::Of(cell) : board_.empty();
    if (steps_ != nullptr)
      then.proof =
          steps_->Add({Kind::kMove, {static_cast<int16_t>(cell)}, {std::move(then.proof)}});
    return then;
  }

  // Those of `moves` that are left to answer after this one.
  Bits Unanswered(Bits moves, const Answer<Words>& answer) const {
    if (answer.cell != kNoCell) moves = moves.Without(Bits::Of(answer.cell));
    return zoned_ || answer.cell == kNoCell ? moves & answer.strategy.zones[0] : moves;
  }

  // Against every move of the side to move, from answers that leave none. It drops those that the
  // others make needless, which keeps the zones small.
  Strategy<Words> Answers(std::span<Answer<Words>> answers) const {
    size_t count = answers.size();
    for (size_t i = count; zoned_ && count > 2 && i-- > 0;) {
      Bits left = board_.Playable();
      for (size_t other = 0; other < count; ++other) {
        if (other != i) left = Unanswered(left, answers[other]);
      }
      if (!left.empty()) continue;
      std::rotate(answers.begin() + i, answers.begin() + i + 1, answers.begin() + count--);
    }
    answers = answers.first(count);

    Bits left = board_.Playable();
    for (const Answer<Words>& answer : answers) {
      if (answer.cell != kNoCell) left = left.Without(Bits::Of(answer.cell));
    }
    Strategy<Words> made = Start({});
    for (const Answer<Words>& answer : answers) {
      const Bits before = std::exchange(left, Unanswered(left, answer));
      const int spent = left == before ? 0 : 1;
      for (int i = 0; i < kZones; ++i)
        made.zones[i] = made.zones[i] | answer.strategy.zones[std::min(i + spent, kZones - 1)];
    }
    if (steps_ == nullptr) return made;
    ProofStep step = {Kind::kAnswers, {}, {}};
    for (const Answer<Words>& answer : answers) {
      step.cells.push_back(answer.cell);
      step.links.push_back(answer.strategy.proof);
    }
    made.proof = steps_->Add(std::move(step));
    return made;
  }

 private:
  Strategy<Words> Start(Bits cells) const {
    Strategy<Words> made;
    made.zones.fill(zoned_ ? cells : board_.empty());
    return made;
  }

  // The other side must not get all of `stones` extra stones among these cells.
  static void Add(Strategy<Words>& strategy, int stones, Bits cells) {
    Bits& zone = strategy.zones[std::min(stones, kZones) - 1];
    zone = zone | cells;
  }

  static void Nest(Strategy<Words>& strategy) {
    for (int i = 1; i < kZones; ++i) strategy.zones[i] = strategy.zones[i] | strategy.zones[i - 1];
  }

  const LineCounts<Words>& board_;
  StepStore* steps_;
  bool zoned_;
};

}  // namespace noughts::internal
