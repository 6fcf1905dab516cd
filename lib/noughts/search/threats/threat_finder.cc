#include "noughts/search/threats/threat_finder.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace noughts::internal {
namespace {

constexpr int kNodesForFours = 30;
constexpr int16_t kEveryBudget = INT16_MAX;
constexpr uint64_t kDefenderToMove = 0x9e3779b97f4a7c15;

uint32_t CheckOf(uint64_t hash) { return hash >> 32; }

}  // namespace

ThreatFinder::ThreatFinder(const PatternTable& table) : board_(table), in_line_(table.cells()) {
  // By LinePattern: for making it, and for taking the cell at which the other side would. These
  // and the costs below were fitted to the nodes that wins from our own games take.
  constexpr std::array kOwnPoints = {0, 0, 0, 2, 2, 5, 9, 12, 12, 12, 11, 16, 21, 21, 30, 30};
  constexpr std::array kOtherPoints = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 4, 4, 2, 4, 4};
  for (const int side : {kAttacker, kDefender}) {
    for (int pair = 0; pair < kPatternPairs; ++pair) {
      const LinePattern own = PatternOf(pair, side);
      Worth& worth = worths_[side][pair];
      worth.fives = own == kFive ? 1 : 0;
      worth.fours = own == kOpenFour ? 2 : own == kFour ? 1 : 0;
      worth.threes = own == kOpenThree || own == kWideOpenThree ? 1 : 0;
      worth.points = kOwnPoints[own] + kOtherPoints[PatternOf(pair, 1 - side)];
    }
  }
  for (int cell = 0; cell < table.cells(); ++cell) {
    for (int direction = 0; direction < kDirections; ++direction) {
      for (const int next : table.Neighbours(cell, direction)) in_line_[cell][next] = direction + 1;
    }
  }
}

// No field of the sum overflows into the next.
inline ThreatFinder::Worth ThreatFinder::WorthAt(int side, int cell) const {
  uint32_t sum = 0;
  for (int direction = 0; direction < kDirections; ++direction)
    sum += std::bit_cast<uint32_t>(worths_[side][board_.PairAt(cell, direction)]);
  return std::bit_cast<Worth>(sum);
}

inline ThreatFinder::Danger ThreatFinder::DangerFrom(int side) const {
  Danger danger;
  board_.Fours(side).ForEach([&](int cell) {
    const Worth worth = WorthAt(side, cell);
    if (worth.fives > 0) {
      danger.two_fives = danger.five != kNoCell;
      danger.five = cell;
    }
    if (worth.fours > 1) danger.double_four = cell;
  });
  return danger;
}

inline int ThreatFinder::CostOf(int cell, Worth worth, int last) const {
  if (worth.fours + worth.threes > 1) return 0;
  const int cost = std::max(3, 36 - worth.points);
  if (last == kNoCell) return cost;
  const int line = in_line_[last][cell];
  const LinePattern with_last =
      line == 0 ? kDead : PatternOf(board_.PairAt(cell, line - 1), kAttacker);
  return cost + (with_last >= kOpenTwo ? 0 : with_last >= kClosedTwo ? 11 : 16);
}

int ThreatFinder::Find(const SideStones& stones, int most_nodes) {
  board_.Set(stones);
  last_node_ = nodes_ + most_nodes;
  constexpr int kStep = 12;
  for (int budget = kStep;; budget += kStep) {
    cut_short_ = false;
    const int move = Attack(budget, kNoCell);
    if (move != kNoCell || !cut_short_ || nodes_ >= last_node_) return move;
  }
}

void ThreatFinder::Refute(const SideStones& stones, int cell) {
  board_.Set(stones);
  EntryOf(board_.hash()) = {};
  const PatternBoard::Marks marks = board_.Play(kAttacker, cell);
  const uint64_t hash = board_.hash() ^ kDefenderToMove;
  EntryOf(hash) = {CheckOf(hash), kNoCell, kEveryBudget};
  board_.Undo(kAttacker, cell, marks);
}

int ThreatFinder::Attack(int budget, int last) {
  ++nodes_;
  const uint64_t hash = board_.hash();
  Entry& entry = EntryOf(hash);
  if (entry.check == CheckOf(hash)) {
    if (entry.move != kNoCell && board_.empty().Has(entry.move)) return entry.move;
    // The first move is free to start anywhere, which makes for a wider search than was stored.
    if (entry.failed >= budget && last != kNoCell) {
      cut_short_ |= entry.failed != kEveryBudget;
      return kNoCell;
    }
  }

  const Danger danger = DangerFrom(kDefender);
  std::array<int, kMaxCells> moves;  // A cost, and then a cell.
  int count = 0;
  int five = kNoCell;
  int double_four = kNoCell;
  bool cut_here = false;
  board_.Threats(kAttacker).ForEach([&](int cell) {
    const Worth worth = WorthAt(kAttacker, cell);
    if (worth.fives > 0) five = cell;
    if (worth.fours > 1) double_four = cell;
    // A three is too slow against a three, unless it also stops that.
    if (worth.fours == 0 && (worth.threes == 0 || (danger.double_four != kNoCell &&
                                                   WorthAt(kDefender, cell).fours == 0)))
      return;
    const int cost = CostOf(cell, worth, last);
    moves[count] = cost * kMaxCells + cell;
    count += cost <= budget ? 1 : 0;
    cut_here |= cost > budget;
  });
  if (five != kNoCell) return five;
  if (danger.five != kNoCell)
    return !danger.two_fives && Try(danger.five, budget, last) ? danger.five : kNoCell;
  if (double_four != kNoCell) return double_four;

  const bool cut_before = std::exchange(cut_short_, cut_here);
  std::sort(moves.begin(), moves.begin() + count);
  for (const int move : std::span(moves).first(count)) {
    if (nodes_ >= last_node_) return kNoCell;
    const int cell = move % kMaxCells;
    if (!Try(cell, budget - move / kMaxCells, cell)) continue;
    entry = {CheckOf(hash), static_cast<int16_t>(cell), 0};
    cut_short_ |= cut_before;
    return cell;
  }
  if (nodes_ < last_node_ && count > 0)
    entry = {CheckOf(hash), kNoCell, cut_short_ ? static_cast<int16_t>(budget) : kEveryBudget};
  cut_short_ |= cut_before;
  return kNoCell;
}

bool ThreatFinder::Try(int cell, int budget, int last) {
  const PatternBoard::Marks marks = board_.Play(kAttacker, cell);
  const uint64_t hash = board_.hash() ^ kDefenderToMove;
  const bool wins = EntryOf(hash).check != CheckOf(hash) && Defend(budget, last);
  board_.Undo(kAttacker, cell, marks);
  return wins;
}

bool ThreatFinder::Defend(int budget, int last) {
  const auto fails = [&](int cell) {
    const PatternBoard::Marks marks = board_.Play(kDefender, cell);
    const bool lost = Attack(budget, last) != kNoCell;
    board_.Undo(kDefender, cell, marks);
    return lost;
  };
  const Danger threat = DangerFrom(kAttacker);
  if (threat.five != kNoCell) return threat.two_fives || fails(threat.five);
  if (threat.double_four == kNoCell || DangerFrom(kDefender).double_four != kNoCell) return false;

  // The defences are the cell of the double four, and those at which that would be completed.
  std::array<int, 1 + kDirections * PatternTable::kMostNeighbours> replies;
  int count = 0;
  const auto add = [&](int cell) {
    const int points = WorthAt(kAttacker, cell).points + WorthAt(kDefender, cell).points;
    replies[count++] = points * kMaxCells + cell;
  };
  add(threat.double_four);
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto makes_four = [&](int cell) {
      return PatternOf(board_.PairAt(cell, direction), kAttacker) >= kFour;
    };
    if (!makes_four(threat.double_four)) continue;
    for (const int cell : board_.table().Neighbours(threat.double_four, direction)) {
      if (board_.empty().Has(cell) && makes_four(cell)) add(cell);
    }
  }
  std::sort(replies.begin(), replies.begin() + count, std::greater());
  const auto reply_fails = [&](int reply) { return fails(reply % kMaxCells); };
  int nodes_left = kNodesForFours;
  return std::all_of(replies.begin(), replies.begin() + count, reply_fails) &&
         !WinsByFours(kDefender, nodes_left);
}

bool ThreatFinder::DefenderHasFours(const SideStones& stones) {
  board_.Set(stones);
  int nodes_left = kNodesForFours;
  return WinsByFours(kDefender, nodes_left);
}

bool ThreatFinder::WinsByFours(int side, int& nodes_left) {
  const Danger own = DangerFrom(side);
  if (own.five != kNoCell) return true;
  if (board_.Fours(side).empty() || DangerFrom(1 - side).five != kNoCell) return false;
  if (own.double_four != kNoCell) return true;
  for (const int cell : board_.Fours(side)) {
    if (WorthAt(side, cell).fours == 0) continue;
    if (--nodes_left < 0) return false;
    const PatternBoard::Marks marks = board_.Play(side, cell);
    bool wins = false;
    if (const int block = DangerFrom(side).five; block != kNoCell) {
      const PatternBoard::Marks other_marks = board_.Play(1 - side, block);
      wins = WinsByFours(side, nodes_left);
      board_.Undo(1 - side, block, other_marks);
    }
    board_.Undo(side, cell, marks);
    if (wins) return true;
  }
  return false;
}

}  // namespace noughts::internal
