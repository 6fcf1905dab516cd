#ifndef NOUGHTS_SWEEP_WIN_MASKS_H_
#define NOUGHTS_SWEEP_WIN_MASKS_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"
#include "noughts/sweep/half.h"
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
    std::vector<uint8_t> parts;
    int slots = 0;
  };

  // No half has more different parts than the board has lines, or more slots than C(16, 8).
  static constexpr int kMaxParts = 4 * kMaxSweepCells;
  static constexpr int kMaxSlots = 12870;

  // The halves must outlive this.
  WinMasks(std::span<const Bitboard<1>> lines, const Half& a, const Half& b, int symmetries);

  const RowIndex& Rows(StoneCounts counts, Mark player) const { return rows_[counts][player]; }

  // For each A part, the bits of a strip with these columns that complete a line with it.
  void FindCompletions(std::span<const Pattern> columns, Mark player, Row* completions) const;

 private:
  struct CutLine {
    int a_part;  // Its number in a_parts_.
    HalfBits b_part;
  };

  RowIndex IndexRows(std::span<const Pattern> rows, Mark player, int cells) const;

  const Half& b_;
  int symmetries_;
  std::vector<HalfBits> a_parts_;
  std::vector<CutLine> lines_;
  ByClass<ByPlayer<RowIndex>> rows_;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SWEEP_WIN_MASKS_H_
