#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "noughts/search/dfpn/strategy.h"
#include "noughts/search/locked_table.h"

namespace noughts::internal {

// A quick look for a win in which every move threatens to complete a line, and so leaves one reply:
// in Gomoku, a win by fours. It may miss one, but what it finds is sound in all normal play.
template <int Words>
class FourSearch {
 public:
  using Bits = Bitboard<Words>;

  FourSearch(LineCounts<Words>& board, const StrategyMaker<Words>& maker)
      : board_(board), maker_(maker), failed_(kRemembered) {}

  // For `side` to move, with at most that many moves of its own.
  std::optional<Strategy<Words>> Find(int side, int moves) {
    if (moves == 0) return std::nullopt;
    if (const Bits wins = board_.Completions(side); !wins.empty())
      return maker_.Win(side, *wins.begin());
    nodes_left_ = kMostNodes;
    return Search(side, moves);
  }

 private:
  static constexpr int kMostNodes = 500;
  static constexpr size_t kRemembered = 1 << 12;

  // The side cannot win at once.
  std::optional<Strategy<Words>> Search(int side, int moves) {
    if (moves < 2) return std::nullopt;
    Bits threats;
    Bits in_two_lines;
    board_.ForEachNear(side, [&](int line, int /*lack*/) {
      const Bits cells = board_.EmptyCellsOf(line);
      in_two_lines = in_two_lines | (threats & cells);
      threats = threats | cells;
    });
    threats = threats & board_.Playable();
    if (threats.empty()) return std::nullopt;
    if (const Bits blocks = board_.Completions(1 - side); !blocks.empty())
      threats = threats & Bits::Of(*blocks.begin());

    const uint64_t hash = MixStonesIntoHash(2 * moves + side, board_.stones(0), board_.stones(1));
    if (threats.empty() || failed_[hash % kRemembered] == hash) return std::nullopt;
    // Double threats come first, and then all that take longer.
    const Bits doubles = threats & in_two_lines;
    for (const int cell : doubles) {
      if (auto found = Try(side, cell, 2)) return found;
    }
    for (const Bits& group : {doubles, threats.Without(doubles)}) {
      for (const int cell : group) {
        if (moves == 2 || --nodes_left_ < 0) return std::nullopt;
        if (auto found = Try(side, cell, moves)) return found;
      }
    }
    failed_[hash % kRemembered] = hash;
    return std::nullopt;
  }

  std::optional<Strategy<Words>> Try(int side, int cell, int moves) {
    board_.Play(side, cell);
    std::optional<Strategy<Words>> found;
    const Bits wins = board_.Completions(side);
    if (!wins.empty() && board_.Completions(1 - side).empty()) {
      const int block = *wins.begin();
      board_.Play(1 - side, block);
      const Bits others = board_.Completions(side);
      found = others.empty() ? Search(side, moves == kNoLimit ? moves : moves - 1)
                             : maker_.Win(side, *others.begin());
      board_.Undo(1 - side, block);
      if (found) {
        std::array<Answer<Words>, 2> answers = {
            {{kNoCell, maker_.Win(side, block)}, {block, *std::move(found)}}};
        found = maker_.Answers(answers);
      }
    }
    board_.Undo(side, cell);
    if (found) found = maker_.Move(cell, *std::move(found));
    return found;
  }

  LineCounts<Words>& board_;
  const StrategyMaker<Words>& maker_;
  std::vector<uint64_t> failed_;  // A wrong match only misses a win.
  int nodes_left_ = 0;
};

}  // namespace noughts::internal
