#include "noughts/search/threats/threat_prover.h"

#include <algorithm>
#include <cstring>

namespace noughts::internal {
namespace {

// A win that takes more is left to the search above, which shares transpositions.
constexpr int kMostSteps = 4000;
constexpr size_t kMostTreeNodes = 16000;

bool IsDefence(const TreeNode* node) { return node != nullptr && !node->attacks(); }

// What a node of answers does after that reply, or null.
const TreeNode* HintFor(const TreeNode& answers, int cell) {
  const TreeNode* reply = answers.child();
  for (const TreeNode* each = answers.child(); each < answers.after(); each = each->after()) {
    if (each->kind == TreeNode::kReply) reply = each;
    if (each->cell == cell) return reply->child();
  }
  return nullptr;
}

}  // namespace

ThreatProver::ThreatProver(const RuleSet& rules, const PatternTable& table)
    : finder_(table),
      lines_(static_cast<int>(rules.sets().size())),
      padded_lines_((lines_ + 63) / 64 * 64),
      through_(table.cells()),
      empty_(AnyBits::Below(table.cells())) {
  for (ByLine& lacks : lacks_) lacks.fill(kBlocked + rules.spec().k);
  for (const WinningSet& set : rules.sets()) {
    lacks_[kAttacker][cells_.size()] = set.cells.size();
    if (rules.Has(kSameGoal)) lacks_[kDefender][cells_.size()] = set.cells.size();
    for (const int cell : set.cells) through_[cell].push_back(static_cast<int16_t>(cells_.size()));
    AnyBits& cells = cells_.emplace_back();
    for (const int cell : set.cells) cells.Add(cell);
  }
  // No more than a board's worth of nodes is added between two looks at the size.
  tree_.reserve(kMostTreeNodes + 8 * kMaxCells);
}

std::optional<ThreatWin> ThreatProver::Replay(const SideStones& stones, const ThreatTree& tree) {
  steps_left_ = std::min(kMostSteps, 64 + 4 * static_cast<int>(tree.size()));
  return Prove(stones, tree.data(), false);
}

std::optional<ThreatWin> ThreatProver::Search(const SideStones& stones, int most_nodes) {
  steps_left_ = std::clamp(most_nodes, 1000, kMostSteps);
  finder_nodes_ = most_nodes;
  last_finder_node_ = finder_.nodes() + 3 * most_nodes;
  return Prove(stones, nullptr, true);
}

bool ThreatProver::DefenderCompletes(const SideStones& stones) {
  Set(stones);
  return Completion(kDefender) != kNoCell;
}

std::optional<ThreatWin> ThreatProver::Prove(const SideStones& stones, const TreeNode* hint,
                                             bool search) {
  Set(stones);
  tree_.clear();
  Needs needs;
  if (!Attack(hint, search, needs)) return std::nullopt;
  return ThreatWin{tree_, CoreOf(tree_[0]), ZoneOf(needs)};
}

bool ThreatProver::Attack(const TreeNode* hint, bool search, Needs& needs) {
  if (--steps_left_ < 0 || tree_.size() > kMostTreeNodes) return false;
  if (const int cell = Completion(kAttacker); cell != kNoCell) {
    needs.cells = AnyBits::Of(cell);
    std::memcpy(needs.margins.data(), lacks_[kDefender].data(), padded_lines_);
    for (const int line : through_[cell]) needs.margins[line] += kBlocked;
    return Close(Open({TreeNode::kWin, static_cast<int16_t>(cell)}), true);
  }
  const bool has_move = hint != nullptr && hint->attacks() && hint->kind != TreeNode::kWin;
  if (const int cell = Completion(kDefender); cell != kNoCell) {
    // After a four that the defender has put in between, the threats go on as they were.
    const TreeNode* then = IsDefence(hint) ? hint : nullptr;
    if (has_move && hint->cell == cell) then = hint->child();
    return Move(TreeNode::kBlock, cell, then, search, needs);
  }
  if (const int cell = DoubleFour(); cell != kNoCell)
    return Move(TreeNode::kMove, cell, nullptr, false, needs);
  if (has_move && empty_.Has(hint->cell) &&
      Move(TreeNode::kMove, hint->cell, hint->child(), false, needs))
    return true;

  constexpr int kMostTries = 2;
  for (int tries = 0; search && tries < kMostTries; ++tries) {
    if (finder_.nodes() >= last_finder_node_) return false;
    const int cell = finder_.Find(stones_, finder_nodes_);
    if (cell == kNoCell) return false;
    if (Move(TreeNode::kMove, cell, nullptr, true, needs)) return true;
    if (steps_left_ < 0) return false;
    finder_.Refute(stones_, cell);
  }
  return false;
}

bool ThreatProver::Move(TreeNode::Kind kind, int cell, const TreeNode* hint, bool search,
                        Needs& needs) {
  const size_t node = Open({kind, static_cast<int16_t>(cell)});
  Change(kAttacker, cell, 1);
  const bool proved = Defend(hint, search, needs);
  Change(kAttacker, cell, -1);
  needs.cells.Add(cell);
  return Close(node, proved);
}

bool ThreatProver::Defend(const TreeNode* hint, bool search, Needs& needs) {
  if (Completion(kDefender) != kNoCell) return false;
  while (hint != nullptr && hint->kind == TreeNode::kConcede) hint = hint->child();
  if (const int cell = Completion(kAttacker); cell != kNoCell) {
    const size_t node = Open({TreeNode::kForced, static_cast<int16_t>(cell)});
    const bool hinted = hint != nullptr && hint->kind == TreeNode::kForced;
    Change(kDefender, cell, 1);
    const bool proved = Attack(hinted ? hint->child() : nullptr, search, needs);
    Change(kDefender, cell, -1);
    if (!proved) return Close(node, false);
    needs.cells.Add(cell);
    const ByLine& lacks = lacks_[kDefender];
    for (int line = 0, end = padded_lines_; line < end; ++line)
      needs.margins[line] = std::min<uint8_t>(needs.margins[line], lacks[line] - 1);
    return Close(node, true);
  }
  if (hint != nullptr && hint->kind != TreeNode::kAnswers) hint = nullptr;
  if (hint != nullptr && NextLine(lacks_[kDefender], 0, 2) < lines_ &&
      Concede(hint, CoreOf(*hint), false, needs))
    return true;
  return Answer(hint, search, needs);
}

// The defender could play each of its fours in two ways, and all of them in any order. It is
// quicker to give it both cells of each at once, and most wins hold even then.
bool ThreatProver::Concede(const TreeNode* hint, const AnyBits& core, bool any_yet, Needs& needs) {
  ByLine& lacks = lacks_[kDefender];
  for (int line = NextLine(lacks, 0, 2); line < lines_; line = NextLine(lacks, line + 1, 2)) {
    const AnyBits pair = EmptyCellsOf(line);
    if (!(pair & core).empty()) continue;
    const auto first = static_cast<int16_t>(*pair.begin());
    const auto second = static_cast<int16_t>(pair.highest());
    const auto give = [&](int sign) {
      conceded_ += sign;
      Change(kDefender, first, sign);
      Change(kDefender, second, sign);
      for (const int each : through_[first])
        lacks[each] += cells_[each].Has(second) ? sign * kBlocked : 0;
    };
    give(1);
    const bool harmless = Completion(kDefender) == kNoCell;
    const size_t node = Open({TreeNode::kConcede, first, second});
    const bool proved = Close(node, harmless && Concede(hint, core, true, needs));
    give(-1);
    needs.cells = needs.cells | pair;
    if (harmless) return proved;
  }
  return any_yet && Answer(hint, false, needs);
}

bool ThreatProver::Answer(const TreeNode* hint, bool search, Needs& needs) {
  if (DoubleFour() == kNoCell) return false;
  const size_t node = Open({TreeNode::kAnswers});
  const size_t pass = Open({TreeNode::kPass});
  if (!Close(pass, Attack(nullptr, false, needs))) return Close(node, false);
  AnyBits unanswered = ZoneOf(needs);
  for (int line = 0, end = padded_lines_; line < end; ++line)
    needs.margins[line] = std::max<uint8_t>(needs.margins[line], 2) - 1;

  // First the moves that stop the threat, from the cell of the double four on.
  const AnyBits defences = needs.cells;
  const TreeNode* sibling = nullptr;
  for (const AnyBits& cells : {AnyBits::Of(tree_[pass + 1].cell), defences}) {
    for (const int cell : cells) {
      if (!unanswered.Has(cell)) continue;
      const TreeNode* own = hint != nullptr ? HintFor(*hint, cell) : nullptr;
      const size_t reply = tree_.size();
      if (!AnswerReply(cell, own != nullptr || search ? own : sibling, search, unanswered, needs))
        return Close(node, false);
      if (sibling == nullptr) sibling = tree_[reply].child();
    }
  }
  Close(node, true);
  if (unanswered.empty()) return true;
  if (conceded_ > 0) return Close(node, false);

  // What is left are the defender's fours, after which the same answers should do.
  const ThreatTree answers(tree_.begin() + node, tree_.end());
  if (search && hint == nullptr) {
    const size_t conceded = tree_.size();
    Needs fewer;
    if (Concede(answers.data(), CoreOf(answers[0]), false, fewer)) {
      tree_.erase(tree_.begin() + node, tree_.begin() + conceded);
      needs = fewer;
      return true;
    }
  }
  while (!unanswered.empty()) {
    const int cell = *unanswered.begin();
    const TreeNode* own = hint != nullptr ? HintFor(*hint, cell) : nullptr;
    if (!AnswerReply(cell, own != nullptr ? own : answers.data(), search, unanswered, needs))
      return Close(node, false);
  }
  return Close(node, true);
}

// It adds to `needs`, and takes all the moves that it answers from `unanswered`.
bool ThreatProver::AnswerReply(int cell, const TreeNode* hint, bool search, AnyBits& unanswered,
                               Needs& needs) {
  const size_t node = Open({TreeNode::kReply, static_cast<int16_t>(cell)});
  Needs own;
  Change(kDefender, cell, 1);
  const bool proved = Close(node, Attack(hint, search, own));
  Change(kDefender, cell, -1);
  if (!proved) return false;
  unanswered = unanswered.Without(AnyBits::Of(cell));
  const AnyBits covered = unanswered.empty() ? unanswered : unanswered.Without(ZoneOf(own));
  unanswered = unanswered.Without(covered);
  for (const int other : covered) {
    Open({TreeNode::kCovered, static_cast<int16_t>(other)});
    for (const int line : through_[other])
      needs.margins[line] = std::min<uint8_t>(needs.margins[line], own.margins[line] - 1);
  }
  needs.cells = needs.cells | own.cells;
  for (int line = 0, end = padded_lines_; line < end; ++line)
    needs.margins[line] = std::min(needs.margins[line], own.margins[line]);
  return true;
}

size_t ThreatProver::Open(TreeNode node) {
  tree_.push_back(node);
  return tree_.size() - 1;
}

bool ThreatProver::Close(size_t node, bool proved) {
  tree_[node].size = tree_.size() - node;
  if (!proved) tree_.erase(tree_.begin() + node, tree_.end());
  return proved;
}

void ThreatProver::Set(const SideStones& stones) {
  for (const int side : {kAttacker, kDefender}) {
    for (const int cell : stones_[side].Without(stones[side])) Change(side, cell, -1);
  }
  for (const int side : {kAttacker, kDefender}) {
    for (const int cell : stones[side].Without(stones_[side])) Change(side, cell, 1);
  }
}

void ThreatProver::Change(int side, int cell, int sign) {
  const uint64_t bit = uint64_t{1} << cell % 64;
  stones_[side].words[cell / 64] ^= bit;
  empty_.words[cell / 64] ^= bit;
  uint8_t* own = lacks_[side].data();
  uint8_t* other = lacks_[1 - side].data();
  for (const int line : through_[cell]) {
    own[line] -= sign;
    other[line] += sign * kBlocked;
  }
}

// Or lines_, if there is none.
int ThreatProver::NextLine(const ByLine& lines, int from, int value) const {
  const void* found = std::memchr(lines.data() + from, value, lines_ - from);
  return found == nullptr ? lines_
                          : static_cast<int>(static_cast<const uint8_t*>(found) - lines.data());
}

// The lowest cell, as a proof has it.
int ThreatProver::Completion(int side) const {
  const ByLine& lacks = lacks_[side];
  int lowest = kMaxCells;
  for (int line = NextLine(lacks, 0, 1); line < lines_; line = NextLine(lacks, line + 1, 1))
    lowest = std::min(lowest, *EmptyCellsOf(line).begin());
  return lowest == kMaxCells ? kNoCell : lowest;
}

// A cell after which the attacker could complete a line at two others.
int ThreatProver::DoubleFour() const {
  const ByLine& lacks = lacks_[kAttacker];
  AnyBits seen;
  std::array<int16_t, kMaxCells> partners;
  for (int line = NextLine(lacks, 0, 2); line < lines_; line = NextLine(lacks, line + 1, 2)) {
    const AnyBits pair = EmptyCellsOf(line);
    const int first = *pair.begin();
    const int second = pair.highest();
    if (seen.Has(first) && partners[first] != second) return first;
    if (seen.Has(second) && partners[second] != first) return second;
    seen = seen | pair;
    partners[first] = static_cast<int16_t>(second);
    partners[second] = static_cast<int16_t>(first);
  }
  return kNoCell;
}

AnyBits ThreatProver::ZoneOf(const Needs& needs) const {
  AnyBits zone = needs.cells;
  for (int line = NextLine(needs.margins, 0, 1); line < lines_;
       line = NextLine(needs.margins, line + 1, 1))
    zone = zone | cells_[line];
  return zone & empty_;
}

}  // namespace noughts::internal
