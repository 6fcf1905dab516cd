#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "noughts/sweep/gravity/sides.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// What the sides of a class add to the lines that touch both sides. It serves for a block's rows
// and for its columns. As with WinMasks, a position has a line where its row holds one part, and
// its column completes that part.
struct HeldParts {
  // Rows that hold the same parts share a slot. This is padded to whole tiles with slot 0, which
  // has a line in every column.
  std::vector<uint32_t> slot_of_row;
  std::vector<uint16_t> parts;  // For each slot, how many parts it holds, and then their numbers.

  std::vector<Row> completions;  // By strip and then by part, the columns that complete it.
  int all_parts = 0;
};

// One player's lines across one centre.
class CrossingLines {
 public:
  // With `next`, they are the lines that the player can complete with one more stone.
  CrossingLines(const SideRules& rules, Side centre, Mark player, bool next);

  // It has room for `size` rows or columns, of which the first are `sides`.
  HeldParts Hold(std::span<const Side> sides, int size) const;

 private:
  struct Part {
    SideBits cells;
    bool lacks_one;
    int partner;  // The part that the other side must hold. This one is the partner's in turn.
  };

  void AddPair(SideBits cells, bool lacks_one, SideBits other_cells);

  const SideRules& rules_;
  Mark player_;
  std::vector<Part> parts_;
  SideBits stones_that_count_ = 0;
  SideBits moves_that_count_ = 0;
};

}  // namespace noughts::internal
