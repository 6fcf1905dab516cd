#include "noughts/engine/perft.h"

#include <algorithm>
#include <atomic>

#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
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
  std::vector<int> cells;
  for (const int cell : rules->EmptyCells(start)) cells.push_back(cell);
  std::vector<double> nodes(depth + 1);
  Random random(0);
  for (int path = 0; path < kPaths; ++path) {
    random.Shuffle(std::span(cells));
    Stones<Bits> stones = start;
    Mark mover = first;
    double weight = 1.0 / kPaths;
    for (int i = 0; i < depth; ++i, mover = Opponent(mover)) {
      weight = std::min(weight * static_cast<double>(cells.size() - i), kMaxNodes * kPaths);
      nodes[i + 1] += weight;
      stones.of(mover).Add(cells[i]);
      if (rules->CompletesLine(stones.of(mover), cells[i])) break;
    }
  }
  for (int i = 0; i < depth; ++i) nodes[i + 1] += nodes[i];
  return nodes;
}

template <typename RulesPtr>
class TreeWalker {
 public:
  using Bits = BitsOf<RulesPtr>;

  TreeWalker(RulesPtr rules, Progress& progress) : rules_(rules), progress_(progress) {}

  // Makes a move, and walks `depth` more moves below it.
  void Enter(const Bits& mover, const Bits& waiting, const Bits& empty, int cell, int depth) {
    const Bits moved = mover | Bits::Of(cell);
    const Bits left = empty.Without(Bits::Of(cell));
    ++size_.nodes;
    if (left.empty() || rules_->CompletesLine(moved, cell)) {
      ++size_.games;
    } else if (depth > 0) {
      Below(waiting, moved, left, depth - 1);
    }
  }

  const TreeSize& size() const { return size_; }

 private:
  void Below(Bits mover, Bits waiting, Bits empty, int depth) {
    constexpr uint64_t kNodesPerReport = 1 << 20;
    if (size_.nodes - reported_ >= kNodesPerReport) {
      if (!progress_.Advance(size_.nodes - reported_)) return;
      reported_ = size_.nodes;
    }
    for (const int cell : empty) Enter(mover, waiting, empty, cell, depth);
  }

  RulesPtr rules_;
  Progress& progress_;
  TreeSize size_;
  uint64_t reported_ = 0;
};

template <typename RulesPtr>
absl::StatusOr<Perft> WalkMoves(RulesPtr rules, const Position& start, int depth,
                                const Resources& resources) {
  const auto stones = Access::StonesOf<BitsOf<RulesPtr>>(start);
  const Mark mover = start.to_move();
  const std::vector<double> nodes = EstimateNodes(rules, stones, mover, depth);
  if (nodes.back() >= kMaxNodes) {
    const auto deepest = std::ranges::lower_bound(nodes, kMaxNodes) - nodes.begin() - 1;
    return absl::OutOfRangeError(absl::StrFormat(
        "this tree of %s has more than 10^12 nodes, too many to walk; give a --depth of at most "
        "%d",
        start.game().ToString(), deepest));
  }

  Perft perft;
  for (const Cell cell : start.LegalMoves()) perft.moves.push_back({cell, {}});
  Progress progress(resources, "perft", static_cast<uint64_t>(nodes.back()));
  const int threads = nodes.back() < kNodesWorthThreads ? 1 : ThreadLimit(resources);
  ParallelFor(threads, perft.moves.size(), [&](int, size_t i) {
    TreeWalker walker(rules, progress);
    walker.Enter(stones.of(mover), stones.of(Opponent(mover)), rules->EmptyCells(stones),
                 rules->spec().IndexOf(perft.moves[i].cell), depth - 1);
    perft.moves[i].tree = walker.size();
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
