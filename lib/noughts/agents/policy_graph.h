#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/player.h"
#include "noughts/engine/bitboard.h"

namespace noughts::internal {

// One ply of the positions that a policy can meet, as X or as O, against any opponent.
struct PolicyPly {
  struct Node {
    SmallStones stones;
    uint32_t first_edge = 0;
    uint8_t sides = 0;  // The BitOf each side on which the policy can meet it.
    Outcome outcome = Outcome::kInProgress;
    Outcome value = Outcome::kInProgress;
  };

  static constexpr uint8_t BitOf(Mark side) { return side == Mark::kX ? 1 : 2; }

  size_t EndOfEdges(size_t node) const {
    return node + 1 < nodes.size() ? nodes[node + 1].first_edge : targets.size();
  }

  std::vector<Node> nodes;
  // For each edge, in the order of the cells: its node in the next ply, and the policy's chance of
  // taking it. A node has every legal move, unless only the side to move can meet it.
  std::vector<uint32_t> targets;
  std::vector<double> chances;
};

// For a game of up to 64 cells.
absl::StatusOr<std::vector<PolicyPly>> BuildPolicyGraph(const Solver& solver, Player& policy);

Position PositionOfNode(const Game& game, const PolicyPly::Node& node);

}  // namespace noughts::internal
