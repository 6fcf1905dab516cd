#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "noughts/search/threats/threat_finder.h"
#include "noughts/search/threats/threat_tree.h"

namespace noughts::internal {

// A win by threats that holds against every defence.
struct ThreatWin {
  ThreatTree tree;
  AnyBits core;  // As CoreOf.
  AnyBits zone;  // It still holds if the defender gets one more stone, outside this.
};

// Proves a win by threats for the attacker, who is to move. It takes the moves from a tree that has
// won elsewhere, or from the finder, and trusts neither: it works on the winning sets alone, with
// the margins that docs/proof-format.md defines.
class ThreatProver {
 public:
  ThreatProver(const RuleSet& rules, const PatternTable& table);

  // With the moves of that tree.
  std::optional<ThreatWin> Replay(const SideStones& stones, const ThreatTree& tree);

  // With the finder, which gets about that many nodes.
  std::optional<ThreatWin> Search(const SideStones& stones, int most_nodes);

  // Whether the defender, to move, can complete a line.
  bool DefenderCompletes(const SideStones& stones);

  ThreatFinder& finder() { return finder_; }

 private:
  static constexpr int kMostLines = kDirections * kMaxCells;
  // What a stone of the other side adds to a line's lack.
  static constexpr int kBlocked = 16;

  // A byte for each line.
  using ByLine = std::array<uint8_t, kMostLines>;

  // A strategy still works if the defender gets extra stones: none on these cells, and on each line
  // fewer than its margin.
  struct Needs {
    AnyBits cells;
    ByLine margins;
  };

  std::optional<ThreatWin> Prove(const SideStones& stones, const TreeNode* hint, bool search);

  // Each adds a subtree and sets `needs`, or adds nothing and gives false. A hint may be null.
  bool Attack(const TreeNode* hint, bool search, Needs& needs);
  bool Move(TreeNode::Kind kind, int cell, const TreeNode* hint, bool search, Needs& needs);
  bool Defend(const TreeNode* hint, bool search, Needs& needs);
  bool Concede(const TreeNode* hint, const AnyBits& core, bool any_yet, Needs& needs);
  bool Answer(const TreeNode* hint, bool search, Needs& needs);
  bool AnswerReply(int cell, const TreeNode* hint, bool search, AnyBits& unanswered, Needs& needs);

  size_t Open(TreeNode node);
  bool Close(size_t node, bool proved);

  void Set(const SideStones& stones);
  void Change(int side, int cell, int sign);
  int NextLine(const ByLine& lines, int from, int value) const;
  AnyBits EmptyCellsOf(int line) const { return cells_[line] & empty_; }
  int Completion(int side) const;
  int DoubleFour() const;
  AnyBits ZoneOf(const Needs& needs) const;

  ThreatFinder finder_;
  int lines_;
  int padded_lines_;  // To whole vectors.
  std::vector<AnyBits> cells_;
  std::vector<std::vector<int16_t>> through_;
  std::array<ByLine, 2> lacks_;
  SideStones stones_;
  AnyBits empty_;
  ThreatTree tree_;   // It never moves, as hints point into it.
  int conceded_ = 0;  // Pairs of cells, on the way to this position.
  int steps_left_ = 0;
  int finder_nodes_ = 0;
  uint64_t last_finder_node_ = 0;
};

}  // namespace noughts::internal
