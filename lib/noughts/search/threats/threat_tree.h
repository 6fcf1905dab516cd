#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "noughts/engine/bitboard.h"

namespace noughts::internal {

// One node of a strategy by threats. A tree is an array, in which each node's children follow it.
struct TreeNode {
  enum Kind : uint8_t {
    // The attacker is to move.
    kWin,
    kMove,
    kBlock,  // A move that the defender's four has forced.
    // The defender is to move.
    kForced,   // The attacker has a four, which must be blocked at the cell.
    kConcede,  // The defender gets both cells of a four, and its line no longer counts.
    kAnswers,
    // The children of kAnswers.
    kPass,
    kReply,
    kCovered,  // The reply before it stands for this cell too.
  };

  Kind kind;
  int16_t cell = kNoCell;
  int16_t other_cell = kNoCell;
  uint16_t size = 1;  // With all below it.

  const TreeNode* child() const { return this + 1; }
  const TreeNode* after() const { return this + size; }
  bool attacks() const { return kind <= kBlock; }
};

using ThreatTree = std::vector<TreeNode>;

// The cells that the attacker's own threats need.
inline AnyBits CoreOf(const TreeNode& root) {
  AnyBits core;
  for (const TreeNode& node : std::span(&root, root.size)) {
    if (node.kind <= TreeNode::kMove || node.kind == TreeNode::kForced) core.Add(node.cell);
  }
  return core;
}

}  // namespace noughts::internal
