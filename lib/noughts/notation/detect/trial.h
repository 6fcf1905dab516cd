// Trying out readings of boards on a sample.
#ifndef NOUGHTS_NOTATION_DETECT_TRIAL_H_
#define NOUGHTS_NOTATION_DETECT_TRIAL_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "noughts/notation/detect/column_mapping.h"
#include "noughts/notation/formats/file_format.h"

namespace noughts::internal {

struct Trial {
  ColumnMapping mapping;
  size_t readable = 0;
  size_t unreadable = 0;
  size_t reachable = 0;
  size_t x_ahead = 0;  // Boards with more of X's stones than of O's.
  size_t with_o = 0;
  size_t floating = 0;
  size_t resting =
      0;             // Boards of four or more stones that all rest on the bottom, as under gravity.
  size_t lines = 0;  // Covered by the readable rows.
  uint64_t digest = 0;  // Of their boards.
  int name_rank = 0;
  bool usual = false;  // Letters with 0 as O, or 1, -1 and 0.

  size_t spare_cells = 0;  // Unnamed columns beside the window that could be cells too.
};

// Every window and alphabet under which the sample has a board.
std::vector<Trial> TryMappings(const Sample& sample, const ReadOptions& options, GameCache& games);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_DETECT_TRIAL_H_
