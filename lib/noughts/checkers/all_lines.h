#pragma once

#include <vector>

#include "noughts/checkers/checkers.h"
#include "noughts/checkers/grid.h"

namespace noughts::internal {

// The `all-lines` checker: it lists every completed line, from a table of its own.
class AllLines {
 public:
  explicit AllLines(const Game& game);

  // Replaces `lines` with the grid's, in the order of CompletedLines, and gives what they amount
  // to.
  Outcome Find(const Grid& grid, std::vector<Line>& lines) const;

  // For plain lines: what Find gives for each of the boards.
  ManyMarks FindOnMany(const ManyGrids& grids) const;

 private:
  // k cells at equal steps of their numbers.
  struct Run {
    Direction direction;
    int first;
    int stride;

    // kX and kO are single bits, so its marks have a bit in common only if one player has it.
    template <typename Bits, typename AnyGrid>
    Bits OwnerIn(const AnyGrid& grid) const {
      auto common = static_cast<Bits>(grid.marks[first]);
      for (int i = 1; i < grid.spec.k; ++i)
        common &= static_cast<Bits>(grid.marks[first + i * stride]);
      return common;
    }
  };

  void ListRuns(BoardSpec spec);

  // One of the two is empty.
  std::vector<Run> runs_;
  std::vector<WinningSet> sets_;
};

}  // namespace noughts::internal
