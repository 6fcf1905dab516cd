#include "noughts/engine/perft.h"

#include <algorithm>
#include <atomic>

#include <bit>
#include <optional>
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/line_shifts.h"
#include "noughts/engine/outcome.h"

namespace noughts {
namespace internal {
namespace {

constexpr double kMaxNodes = 1e12;
constexpr double kNodesWorthThreads = 2e6;

// Knuth's estimate of the nodes down to each depth: a random path stands for as many nodes as the
// product of its choices.
template <typename RulesPtr, typename Bits>
std::vector<double> EstimateNodes(RulesPtr rules, const Stones<Bits>& start, Mark first,
                                  int depth) {
  constexpr int kPaths = 64;
  std::vector<double> nodes(depth + 1);
  Random random(0);
  for (int path = 0; path < kPaths; ++path) {
    Stones<Bits> stones = start;
    Mark mover = first;
    double weight = 1.0 / kPaths;
    for (int i = 0; i < depth; ++i, mover = Opponent(mover)) {
      const Bits moves = rules->Moves(stones.all());
      weight = std::min(weight * moves.count(), kMaxNodes * kPaths);
      nodes[i + 1] += weight;
      const int cell = moves.Nth(random.Below(moves.count()));
      stones.of(mover).Add(cell);
      if (rules->CompletesLine(stones, mover, cell)) break;
    }
  }
  for (int i = 0; i < depth; ++i) nodes[i + 1] += nodes[i];
  return nodes;
}

// A walk's counts so far.
class TreeCounter {
 public:
  explicit TreeCounter(Progress& progress) : progress_(progress) {}

  const TreeSize& size() const { return size_; }

 protected:
  // False once the walk is cancelled.
  bool Report() {
    constexpr uint64_t kNodesPerReport = 1 << 20;
    return size_.nodes - reported_ < kNodesPerReport || Advance();
  }

  TreeSize& counts() { return size_; }

 private:
  [[gnu::noinline, gnu::cold]] bool Advance() {
    if (!progress_.Advance(size_.nodes - reported_)) return false;
    reported_ = size_.nodes;
    return true;
  }

  Progress& progress_;
  TreeSize size_;
  uint64_t reported_ = 0;
};

// For all rules.
template <typename RulesPtr>
class PlainWalker : public TreeCounter {
 public:
  PlainWalker(RulesPtr rules, Progress& progress) : TreeCounter(progress), rules_(rules) {}

  // Makes a move, and walks `depth` more moves below it.
  const TreeSize& Walk(Stones<BitsOf<RulesPtr>> stones, Mark mover, int cell, int depth) {
    stones = stones.With(mover, cell);
    const auto moves = rules_->Moves(stones.all());
    ++counts().nodes;
    if (moves.empty() || rules_->CompletesLine(stones, mover, cell)) {
      ++counts().games;
    } else if (depth > 0 && Report()) {
      for (const int next : moves) Walk(stones, Opponent(mover), next, depth - 1);
    }
    return size();
  }

 private:
  RulesPtr rules_;
};

// Where both players' lines count. It keeps the legal moves up move by move.
template <typename RulesPtr, bool Gravity>
class TreeWalker : public TreeCounter {
 public:
  using Bits = BitsOf<RulesPtr>;

  TreeWalker(RulesPtr rules, Progress& progress) : TreeCounter(progress), rules_(rules) {}

  // Makes one of `moves`, and walks `depth` more moves below it.
  [[gnu::always_inline]] void Enter(const Bits& mover, const Bits& waiting, const Bits& moves,
                                    int cell, int depth) {
    const Bits moved = mover | Bits::Of(cell);
    Bits left = moves.Without(Bits::Of(cell));
    if (Gravity) left = left | Bits::Of(cell) >> rules_->spec().cols;
    ++counts().nodes;
    if (left.empty() || rules_->CompletesLine(moved, cell)) {
      ++counts().games;
    } else if (depth > 0) {
      Below(waiting, moved, left, depth - 1);
    }
  }

 private:
  void Below(Bits mover, Bits waiting, Bits moves, int depth) {
    if (!Report()) return;
    for (const int cell : moves) Enter(mover, waiting, moves, cell, depth);
  }

  RulesPtr rules_;
};

// For gravity on one word, with no flanks. It finds a node's winning moves all at once.
class ColumnWalker : public TreeCounter {
 public:
  using Bits = Bitboard<1>;

  ColumnWalker(const BitRules<1>* rules, Progress& progress)
      : TreeCounter(progress), lines_(rules->lines()), cols_(rules->spec().cols) {}

  // As TreeWalker's.
  void Enter(Bits mover, Bits waiting, Bits moves, int cell, int depth) {
    const uint64_t chosen = Bits::Of(cell).words[0];
    ++counts().nodes;
    const uint64_t going_on = GoingOn(moves.words[0], chosen, lines_.Completions(mover.words[0]));
    if (depth > 0)
      Below(mover.words[0], waiting.words[0], moves.words[0], moves.count(), going_on, depth);
  }

 private:
  // Those of the `chosen` moves that do not end the game. It counts the others.
  [[gnu::always_inline]] uint64_t GoingOn(uint64_t moves, uint64_t chosen, uint64_t winning) {
    const bool fills_board = (moves & (moves - 1)) == 0 && moves >> cols_ == 0;
    const uint64_t ending = fills_board ? chosen : chosen & winning;
    if (ending != 0) counts().games += std::popcount(ending);
    return chosen ^ ending;
  }

  // Walks `depth` moves below each of `chosen`, which are among the `count` legal `moves`. No move
  // changes the cells that would win for the other player, so one search for them serves all.
  void Below(uint64_t mover, uint64_t waiting, uint64_t moves, int count, uint64_t chosen,
             int depth) {
    if (!Report()) return;
    const uint64_t winning = lines_.Completions(waiting);
    for (; chosen != 0; chosen &= chosen - 1) {
      const uint64_t stone = chosen & -chosen;
      const uint64_t above = stone >> cols_;
      const uint64_t replies = (moves ^ stone) | above;
      const int left = above == 0 ? count - 1 : count;
      counts().nodes += left;
      const uint64_t going_on = GoingOn(replies, replies, winning);
      if (depth > 1) Below(waiting, mover | stone, replies, left, going_on, depth - 1);
    }
  }

  LineShifts lines_;
  int cols_;
};

// The tree below one move.
template <typename RulesPtr, typename Bits>
TreeSize WalkMove(RulesPtr rules, const Stones<Bits>& stones, Mark mover, int cell, int depth,
                  bool same_goal, Progress& progress) {
  const auto walk = [&](auto walker) {
    walker.Enter(stones.of(mover), stones.of(Opponent(mover)), rules->Moves(stones.all()), cell,
                 depth);
    return walker.size();
  };
  if constexpr (std::is_pointer_v<RulesPtr>) {
    if (!same_goal) return PlainWalker(rules, progress).Walk(stones, mover, cell, depth);
    if constexpr (Bits::kWords == 1) {
      if (rules->gravity() && !rules->has_flanks()) return walk(ColumnWalker(rules, progress));
    }
    if (rules->gravity()) return walk(TreeWalker<RulesPtr, true>(rules, progress));
  }
  return walk(TreeWalker<RulesPtr, false>(rules, progress));
}

template <typename RulesPtr>
absl::StatusOr<Perft> WalkMoves(RulesPtr rules, const Position& start, int depth,
                                const Resources& resources) {
  const auto stones = Access::StonesOf<BitsOf<RulesPtr>>(start);
  const Mark mover = start.to_move();
  const std::vector<double> nodes = EstimateNodes(rules, stones, mover, depth);
  if (nodes.back() >= kMaxNodes) {
    const auto deepest = std::ranges::lower_bound(nodes, kMaxNodes) - nodes.begin() - 1;
    return absl::OutOfRangeError(Advice(absl::StrFormat(
        "this tree of %s has more than 10^12 nodes, too many to walk; give a {depth} of at most %d",
        start.game().ToString(), deepest)));
  }

  Perft perft;
  for (const Cell cell : start.LegalMoves()) perft.moves.push_back({cell, {}});
  Progress progress(resources, "perft", static_cast<uint64_t>(nodes.back()));
  const int threads = nodes.back() < kNodesWorthThreads ? 1 : ThreadLimit(resources);
  ParallelFor(threads, perft.moves.size(), [&](int, size_t i) {
    perft.moves[i].tree = WalkMove(rules, stones, mover, rules->spec().IndexOf(perft.moves[i].cell),
                                   depth - 1, RulesOf(start.game()).Has(kSameGoal), progress);
    return progress.Advance(0);
  });
  NOUGHTS_RETURN_IF_ERROR(progress.status());

  perft.tree.nodes = 1;
  for (const Perft::Move& move : perft.moves) {
    perft.tree.nodes += move.tree.nodes;
    perft.tree.games += move.tree.games;
  }
  return perft;
}

}  // namespace
}  // namespace internal

absl::StatusOr<Perft> WalkTree(const Position& start, std::optional<int> depth,
                               const Resources& resources) {
  if (start.is_set_up()) return absl::InvalidArgumentError("perft takes no set-up position");
  const int empty = start.game().cells() - start.ply();
  const int moves = std::min(depth.value_or(empty), empty);
  if (moves < 0) {
    return absl::InvalidArgumentError(absl::StrFormat("depth %d is negative", moves));
  }
  const bool over = start.outcome() != Outcome::kInProgress;
  if (over || moves == 0) return Perft{.tree = {.nodes = 1, .games = over ? 1U : 0U}, .moves = {}};
  return internal::WithRules(start.game(), [&](auto rules) {
    return internal::WalkMoves(rules, start, moves, resources);
  });
}

}  // namespace noughts
