#pragma once

#include <cstdint>

namespace noughts::internal {

struct PositionCount {
  uint64_t positions = 0;
  uint64_t classes = 0;  // Up to symmetry.

  PositionCount& operator+=(const PositionCount& other) {
    positions += other.positions;
    classes += other.classes;
    return *this;
  }

  friend bool operator==(const PositionCount&, const PositionCount&) = default;
};

// The reachable positions of one ply. A whole census follows from these.
struct LayerCount {
  PositionCount lineless;
  PositionCount ended;  // The last move completed a line.

  LayerCount& operator+=(const LayerCount& other) {
    lineless += other.lineless;
    ended += other.ended;
    return *this;
  }

  friend bool operator==(const LayerCount&, const LayerCount&) = default;
};

}  // namespace noughts::internal
