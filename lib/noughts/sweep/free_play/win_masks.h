#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/sweep/free_play/half.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// The engine's win masks, each cut into its part on half A and its part on half B. A player has a
// line where the row holds its A part and the column holds its B part.
class WinMasks {
 public:
  // What one player's stones hold in the rows of a class. Rows with the same stones share a slot.
  struct RowIndex {
    std::vector<uint16_t> slot_of_row;  // Padded to a multiple of MoveSources::kGroup.
    // For each slot, how many A parts its stones hold, and then their numbers. Slots are ordered by
    // that count, which keeps the kernel's loop predictable.
    std::vector<uint16_t> parts;
  };

  // A player's stones fit it if they include `cells` and none of `flanks`.
  template <typename Bits>
  struct Mask {
    Bits cells;
    Bits flanks;

    bool Fits(Bits stones) const { return (stones & (cells | flanks)) == cells; }
  };

  // No half has more slots than C(16, 8).
  static constexpr int kMaxSlots = 12870;

  // The halves must outlive this. The masks have fewer than 2^16 different parts on half A, which
  // has at most 15 cells: a set of those cells for each mask with all other cells as its flanks or
  // with none, and a few hundred for straight lines with theirs.
  WinMasks(std::span<const Mask<uint32_t>> lines, const Half& a, const Half& b, int symmetries);

  size_t parts() const { return a_parts_.size(); }
  const RowIndex& Rows(StoneCounts counts, Mark player) const { return rows_[counts][player]; }

  // For each A part, the bits of a strip with these columns that complete a line with it.
  void FindCompletions(StoneCounts rows, std::span<const Pattern> columns, Mark player,
                       Row* completions) const;

 private:
  struct CutLine {
    int a_part;  // Its number in a_parts_.
    Mask<HalfBits> b_part;
  };

  RowIndex IndexRows(std::span<const Pattern> rows, Mark player, int cells) const;

  const Half& b_;
  int symmetries_;
  std::vector<Mask<HalfBits>> a_parts_;
  // By the player's stones on half A and on half B, the lines that so many can fit.
  std::array<std::array<std::vector<CutLine>, kMaxHalfCells + 1>, kMaxHalfCells + 1> lines_;
  ByClass<ByPlayer<RowIndex>> rows_;
};

}  // namespace noughts::internal
