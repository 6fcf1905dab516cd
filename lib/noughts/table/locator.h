#ifndef NOUGHTS_TABLE_LOCATOR_H_
#define NOUGHTS_TABLE_LOCATOR_H_

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "noughts/engine/position.h"
#include "noughts/sweep/half.h"
#include "noughts/sweep/layout.h"
#include "noughts/sweep/tile.h"

namespace noughts::internal {

// X's cells in the low 32 bits, and O's in the high.
using PackedStones = uint64_t;

std::vector<PackedStones> PatternsOf(const Half& half, StoneCounts counts);

// A position's bit.
struct Place {
  int ply;
  StoneCounts a;
  int strip;
  int row;
  int word;
  int bit;
};

class Locator {
 public:
  // Gives the patterns of a class of half A (0) or B (1), in order.
  using Lister =
      std::function<absl::StatusOr<std::vector<PackedStones>>(int half, StoneCounts counts)>;

  Locator(const Planes& planes, Lister lister);

  // DataLoss if the lists lack its patterns.
  absl::StatusOr<Place> Find(const Position& position);

 private:
  // Hashing a class costs as much as some dozens of scans, so that waits until it is in demand.
  struct Index {
    std::vector<PackedStones> patterns;
    absl::flat_hash_map<PackedStones, int> numbers;
    int scans = 0;

    // Negative if it is not listed.
    int NumberOf(PackedStones pattern);
  };

  PackedStones Undo(size_t plane, PackedStones stones) const;

  // The first plane whose symmetry gives the stones from a listed pattern, and that pattern's
  // number.
  absl::StatusOr<std::pair<size_t, int>> Search(int half, PackedStones stones);

  PackedStones half_a_;
  int strip_columns_;
  std::vector<std::array<std::array<uint32_t, 256>, 4>> undo_;  // By plane, and by byte of a set.
  Lister lister_;
  absl::flat_hash_map<int, Index> classes_;
};

// The value of a position in progress, from its bit for each aim.
Outcome ValueOfBits(int ply, bool x_aims_to_win, bool o_aims_to_win);

}  // namespace noughts::internal

#endif  // NOUGHTS_TABLE_LOCATOR_H_
