#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "noughts/engine/position.h"
#include "noughts/search/searcher.h"

namespace noughts::internal {

// An alpha-beta search of a position with few empty cells, on a board of any size. It sees only
// those cells, and what each line that is still open lacks among them.
class Endgame {
 public:
  // Whether this takes a moment, and is the fastest search. That is so under the rules that leave
  // proof-number search without its zones.
  static bool Suits(const Position& position);

  // `position` is in progress, and suits.
  explicit Endgame(const Position& position);

  // A range that gives the value, and with `exact` the score.
  ScoreRange Score(bool exact);

 private:
  static constexpr int kMaxEmpty = 24;

  // The empty cells that a line lacks, and those that its player must not take.
  struct Need {
    uint32_t cells;
    uint32_t flanks;

    friend auto operator<=>(const Need&, const Need&) = default;
  };

  struct Bounds {
    uint64_t key = ~uint64_t{0};
    int8_t least = 0;
    int8_t most = 0;
  };

  unsigned Playable(unsigned empty) const;

  // `side` is 0 for the first mover.
  int AfterMove(int side, unsigned own, unsigned other, unsigned move, int alpha, int beta);
  int Search(int side, unsigned own, unsigned other, int alpha, int beta);

  bool misere_;
  unsigned all_ = 0;
  std::vector<unsigned> columns_;  // Under gravity. A lower cell has a higher bit.
  std::array<std::vector<Need>, 2> needs_;
  std::vector<unsigned> order_;  // The cells that are in most lines come first, or in misère last.
  std::vector<Bounds> known_;
};

}  // namespace noughts::internal
