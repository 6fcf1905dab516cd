#include "noughts/engine/move_order.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_set.h"
#include "noughts/engine/outcome.h"

namespace noughts::internal {
namespace {

// A depth-first search over the sets of stones that are down. `Path` gives the cells that may
// change next in such a set, and says whether the change is allowed.
template <typename Bits, typename Path>
class OrderSearch {
 public:
  OrderSearch(const Path& path, int length, uint64_t most_steps)
      : path_(path), length_(length), steps_left_(most_steps) {}

  // Appends the cells in the order in which they were played.
  OrderFound Run(const Bits& start, std::vector<int>* moves) {
    if (!Search(start, 0)) return steps_left_ == 0 ? OrderFound::kUndecided : OrderFound::kNo;
    for (int i = 0; moves != nullptr && i < length_; ++i)
      moves->push_back(cells_[Path::kForwards ? i : length_ - 1 - i]);
    return OrderFound::kYes;
  }

 private:
  bool Search(const Bits& down, int depth) {
    if (depth == length_) return true;
    if (steps_left_ == 0 || (!dead_.empty() && dead_.contains(down))) return false;
    --steps_left_;
    // Keeping the columns level keeps the most moves open: the lowest cell fills first, and the
    // highest stone comes off first.
    for (Bits untried = path_.Candidates(down, depth); !untried.empty();) {
      const int cell = Path::kForwards ? untried.highest() : *untried.begin();
      untried = untried.Without(Bits::Of(cell));
      const Bits next = Path::kForwards ? down | Bits::Of(cell) : down.Without(Bits::Of(cell));
      cells_[depth] = static_cast<uint16_t>(cell);
      if (path_.Allows(next, cell, depth) && Search(next, depth + 1)) return true;
    }
    dead_.insert(down);
    return false;
  }

  Path path_;
  int length_;
  uint64_t steps_left_;
  std::array<uint16_t, kMaxCells> cells_;
  absl::flat_hash_set<Bits> dead_;
};

// Both players' stones go down in turn, or come off in turn.
template <int Words, bool Forwards>
struct TurnPath {
  using Bits = Bitboard<Words>;
  static constexpr bool kForwards = Forwards;

  Mark MoverOf(int depth) const {
    const int ply = Forwards ? depth : count - 1 - depth;
    return ply % 2 == 0 ? first : Opponent(first);
  }
  const Bits& OwnAt(int depth) const { return stones.of(MoverOf(depth)); }

  Bits Candidates(const Bits& down, int depth) const {
    return OwnAt(depth) & (Forwards ? rules.Moves(down) : rules.Uncovered(down));
  }

  bool Allows(const Bits& down, int cell, int depth) const {
    if (!rules.Counts(MoverOf(depth))) return true;
    const Bits own = down & OwnAt(depth);
    if (Forwards) return depth + 1 == count || !rules.CompletesLine(own, cell);
    // Only with flanks can taking a stone off make a line.
    return (depth > 0 && !rules.has_flanks()) || !rules.HasLine(own);
  }

  const BitRules<Words>& rules;
  const Stones<Bits>& stones;
  Mark first;
  int count;
};

// One player's stones come off, in free play.
template <int Words>
struct OwnPath {
  using Bits = Bitboard<Words>;
  static constexpr bool kForwards = false;

  Bits Candidates(const Bits& down, int /*depth*/) const { return down; }
  bool Allows(const Bits& down, int /*cell*/, int /*depth*/) const { return !rules.HasLine(down); }

  const BitRules<Words>& rules;
};

// A stone that is in no run of k or more is no part or flank of any line, so it can come first.
template <int Words>
OrderFound OrderOwnStones(const BitRules<Words>& rules, const Bitboard<Words>& own, bool counts,
                          uint64_t most_steps, std::vector<int>* moves) {
  Bitboard<Words> in_runs;
  for (const Bitboard<Words>& line : rules.lines()) {
    if (counts && own.Contains(line)) in_runs = in_runs | line;
  }
  if (moves != nullptr) {
    for (const int cell : own.Without(in_runs)) moves->push_back(cell);
  }
  return OrderSearch<Bitboard<Words>, OwnPath<Words>>({rules}, in_runs.count(), most_steps)
      .Run(in_runs, moves);
}

// In free play neither player's order constrains the other's.
template <int Words>
OrderFound OrderEachPlayer(const BitRules<Words>& rules, const Stones<Bitboard<Words>>& stones,
                           Mark first, uint64_t most_steps, std::vector<int>* moves) {
  std::array<std::vector<int>, 2> orders;
  OrderFound found = OrderFound::kYes;
  for (int side = 0; side < 2; ++side) {
    const Mark player = side == 0 ? first : Opponent(first);
    const OrderFound own = OrderOwnStones(rules, stones.of(player), rules.Counts(player),
                                          most_steps, moves != nullptr ? &orders[side] : nullptr);
    if (own == OrderFound::kNo) return own;
    found = std::max(found, own);
  }
  if (moves == nullptr || found != OrderFound::kYes) return found;
  for (size_t ply = 0; ply < orders[0].size() + orders[1].size(); ++ply) {
    moves->push_back(orders[ply % 2][ply / 2]);
  }
  return found;
}

}  // namespace

template <int Words>
OrderFound FindMoveOrder(const BitRules<Words>& rules, const Stones<Bitboard<Words>>& stones,
                         Mark first, uint64_t most_steps, std::vector<int>* moves) {
  using Bits = Bitboard<Words>;
  if (!rules.gravity()) return OrderEachPlayer(rules, stones, first, most_steps, moves);
  // A fault near the top soon stops a search from the top, and one near the bottom a search from
  // the bottom. So the two take turns.
  const int count = stones.all().count();
  for (uint64_t steps = std::min<uint64_t>(1024, most_steps);;
       steps = std::min(8 * steps, most_steps)) {
    OrderFound found =
        OrderSearch<Bits, TurnPath<Words, false>>({rules, stones, first, count}, count, steps)
            .Run(stones.all(), moves);
    if (found == OrderFound::kUndecided) {
      found = OrderSearch<Bits, TurnPath<Words, true>>({rules, stones, first, count}, count, steps)
                  .Run(Bits(), moves);
    }
    if (found != OrderFound::kUndecided || steps == most_steps) return found;
  }
}

template OrderFound FindMoveOrder(const BitRules<1>&, const Stones<Bitboard<1>>&, Mark, uint64_t,
                                  std::vector<int>*);
template OrderFound FindMoveOrder(const BitRules<4>&, const Stones<Bitboard<4>>&, Mark, uint64_t,
                                  std::vector<int>*);
template OrderFound FindMoveOrder(const BitRules<kMaxWords>&, const AnyStones&, Mark, uint64_t,
                                  std::vector<int>*);

}  // namespace noughts::internal
