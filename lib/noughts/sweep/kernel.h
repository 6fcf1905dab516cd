// The sweep's vector code. Each function works on one band or strip.
#pragma once

#include <span>

#include "noughts/sweep/free_play/half.h"
#include "noughts/sweep/free_play/weights.h"
#include "noughts/sweep/free_play/win_masks.h"
#include "noughts/sweep/layer_count.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// Transposes a band, so that turned[c] is its column c.
void TurnBand(int symmetries, Tiles band, Row* turned);

// Fills a band with the positions that a move in half B reaches from the band in `turned`.
// Meanwhile it fetches `later`, which a later task will read.
void MoveInColumns(int symmetries, const MoveSources& move_sources, const Row* turned, Tiles band,
                   Tiles later);

// Lays a strip's tiles end to end, so that rows[r] is its row r.
void CopyStrip(int symmetries, Tiles strip, Row* rows);

// For each slot of `parts`, as in WinMasks::RowIndex, the bits at which its stones have a line.
void FindLines(std::span<const uint16_t> parts, const Row* completions, Row* lines);

struct RowMoves {
  int symmetries;
  const MoveSources& move_sources;
  const Row* source;  // From CopyStrip.
  const WinMasks::RowIndex& index;
  const Row* lines;  // From FindLines, for the player who moves.
  std::span<const Measure> measures;
  Tiles later;  // As for MoveInColumns.
};

// Adds to a strip the positions that a move in half A reaches, counts all that it then holds, and
// clears those with a line, so that nobody moves from them.
LayerCount MoveInRows(const RowMoves& moves, Tiles strip);

// The same pass backwards, in which `moves` has the lines of the player who moved last. The strip
// comes with the positions from which a move in half B gets the mover's aim, and leaves with those
// in which the other player has got theirs. It counts the bits that it leaves set.
uint64_t SolveRows(const RowMoves& moves, bool misere, Tiles strip);

// Counts the clear bits of a solved strip at which neither player has a line.
uint64_t CountClearWithoutLines(const RowMoves& moves, const WinMasks::RowIndex& mover_index,
                                const Row* mover_lines, Tiles strip);

}  // namespace noughts::internal
