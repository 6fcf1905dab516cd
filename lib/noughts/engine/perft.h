#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"

namespace noughts {

// The size of a game tree. A position counts once for each order of moves that reaches it.
struct TreeSize {
  uint64_t nodes = 0;  // With the root.
  uint64_t games = 0;  // The nodes at which the game is over.

  friend bool operator==(const TreeSize&, const TreeSize&) = default;
};

struct Perft {
  struct Move {
    Cell cell;
    TreeSize tree;  // Its root is the position after the move.
  };

  TreeSize tree;
  std::vector<Move> moves;  // In the order of LegalMoves.
};

// Walks the tree below `start` move by move, to the end of each game or for at most `depth` moves.
// OutOfRange, with a depth that would do, if the tree has an estimated 10^12 nodes or more.
absl::StatusOr<Perft> WalkTree(const Position& start, std::optional<int> depth = std::nullopt,
                               const Resources& resources = {});

}  // namespace noughts
