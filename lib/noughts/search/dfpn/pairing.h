#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace noughts::internal {

// The lines that an attacker can still complete, by their empty cells. Of a long line a part will
// do, as whoever blocks the part blocks the line.
struct OpenLines {
  static constexpr int kMostLines = 64;
  static constexpr int kMostCells = 7;

  struct Line {
    std::array<int16_t, kMostCells> cells;
    int size;
  };

  std::array<Line, kMostLines> lines;
  int count = 0;
};

// Looks for disjoint pairs of cells with which a defender holds, though the attacker is to move:
// each line has a pair in it, but for some whose Erdős–Selfridge potential is below a half. It may
// miss them. The cells of pair i go to pairs[2 * i] and the next.
bool FindPairing(const OpenLines& open, std::vector<int16_t>& pairs);

}  // namespace noughts::internal
