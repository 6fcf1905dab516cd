#include "noughts/agents/policy_graph.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/moves.h"
#include "noughts/solver/score_table.h"

namespace noughts::internal {
namespace {

constexpr size_t kNodesAtOnce = 1 << 14;

// Adds the edges of one ply, and the nodes of the next.
class PlyExpander {
 public:
  PlyExpander(const Game& game, int number, PolicyPly& ply, PolicyPly& next)
      : game_(game), rules_(SmallRules(game)), number_(number), ply_(ply), next_(next) {
    size_t edges = 0;
    for (const PolicyPly::Node& node : ply.nodes)
      edges += node.outcome == Outcome::kInProgress ? rules_.Moves(node.stones.all()).count() : 0;
    ply.targets.reserve(edges);
    ply.chances.reserve(edges);
    index_.reserve(edges / (number / 2 + 1));
  }

  absl::Status Expand(std::span<PolicyPly::Node> nodes, Player& policy) {
    const uint8_t own = PolicyPly::BitOf(MoverAt(number_));
    const auto is_asked = [&](const PolicyPly::Node& node) {
      return node.outcome == Outcome::kInProgress && (node.sides & own) != 0;
    };
    asked_.resize(std::ranges::count_if(nodes, is_asked), Position(game_));
    for (auto position = asked_.begin(); const PolicyPly::Node& node : nodes) {
      if (is_asked(node)) Access::Assign(*position++, node.stones, number_, Outcome::kInProgress);
    }
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<double> chances, policy.ChancesIn(asked_));

    const int moves = MoveNumbers(game_);
    for (const double* row = chances.data(); PolicyPly::Node& node : nodes) {
      node.first_edge = static_cast<uint32_t>(ply_.chances.size());
      if (node.outcome != Outcome::kInProgress) continue;
      for (const int cell : rules_.Moves(node.stones.all())) {
        const double chance = is_asked(node) ? row[rules_.gravity() ? cell % moves : cell] : 0;
        const uint8_t sides = chance > 0 ? node.sides : node.sides & ~own;
        if (sides == 0) continue;
        edges_.push_back({node.stones.With(MoverAt(number_), cell), cell, sides});
        ply_.chances.push_back(chance);
      }
      row += is_asked(node) ? moves : 0;
    }
    // The index is far larger than the caches.
    constexpr size_t kAhead = 16;
    for (size_t i = 0; i < edges_.size(); ++i) {
      if (i + kAhead < edges_.size()) index_.prefetch(edges_[i + kAhead].after);
      ply_.targets.push_back(NodeAfter(edges_[i]));
    }
    edges_.clear();
    return absl::OkStatus();
  }

 private:
  struct Edge {
    SmallStones after;
    int cell;
    uint8_t sides;
  };

  // It repeats the node's sides, so that most edges need not touch the node.
  struct Indexed {
    uint32_t node;
    uint8_t sides;
  };

  uint32_t NodeAfter(const Edge& edge) {
    const auto [found, added] =
        index_.try_emplace(edge.after, Indexed{static_cast<uint32_t>(next_.nodes.size()), 0});
    Indexed& indexed = found->second;
    if (added) {
      const Mark mover = MoverAt(number_);
      const Outcome lines = OutcomeAfter(mover, rules_.CompletesLine(edge.after, mover, edge.cell),
                                         number_ + 1 == rules_.cells());
      next_.nodes.push_back({.stones = edge.after, .outcome = WinnerOf(game_, lines)});
    }
    if ((edge.sides & ~indexed.sides) != 0)
      next_.nodes[indexed.node].sides = indexed.sides |= edge.sides;
    return indexed.node;
  }

  const Game& game_;
  const BitRules<1>& rules_;
  const int number_;
  PolicyPly& ply_;
  PolicyPly& next_;
  std::vector<Position> asked_;
  std::vector<Edge> edges_;
  absl::flat_hash_map<SmallStones, Indexed> index_;
};

absl::Status AddValues(const Solver& solver, int number, std::span<PolicyPly::Node> nodes) {
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* table, ScoreTableOf(solver, nodes.size()));
  if (table != nullptr) {
    ParallelFor(
        nodes.size() > kNodesAtOnce ? ThreadLimit(solver.resources()) : 1,
        (nodes.size() + kNodesAtOnce - 1) / kNodesAtOnce, [&](int, size_t part) {
          const size_t at = part * kNodesAtOnce;
          for (PolicyPly::Node& node : nodes.subspan(at, std::min(kNodesAtOnce, nodes.size() - at)))
            node.value = ValueOfScore(number, table->ScoreOf(node.stones).value_or(0));
          return true;
        });
    return absl::OkStatus();
  }
  // Each batch may cost a sweep.
  constexpr size_t kValuesAtOnce = 1 << 18;
  for (size_t at = 0; at < nodes.size(); at += kValuesAtOnce) {
    const auto some = nodes.subspan(at, std::min(kValuesAtOnce, nodes.size() - at));
    std::vector<Position> positions;
    for (const PolicyPly::Node& node : some)
      positions.push_back(PositionOfNode(solver.game(), node));
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver.Values(positions));
    for (size_t i = 0; i < some.size(); ++i) some[i].value = values[i];
    if (std::ranges::count(values, Outcome::kInProgress) > 0)
      return absl::DeadlineExceededError("the values of its positions are not settled in time");
  }
  return absl::OkStatus();
}

}  // namespace

Position PositionOfNode(const Game& game, const PolicyPly::Node& node) {
  Position position(game);
  Access::Assign(position, node.stones, node.stones.all().count(),
                 SmallRules(game).LinesOf(node.stones));
  return position;
}

absl::StatusOr<std::vector<PolicyPly>> BuildPolicyGraph(const Solver& solver, Player& policy) {
  const Game& game = solver.game();
  std::vector<PolicyPly> plies(game.cells() + 2);
  plies[0].nodes = {
      {.stones = {}, .sides = PolicyPly::BitOf(Mark::kX) | PolicyPly::BitOf(Mark::kO)}};
  Progress progress(solver.resources(), "ask the policy", 0);
  for (int number = 0; !plies[number].nodes.empty(); ++number) {
    const std::span<PolicyPly::Node> nodes = plies[number].nodes;
    PlyExpander expander(game, number, plies[number], plies[number + 1]);
    for (size_t at = 0; at < nodes.size(); at += kNodesAtOnce) {
      NOUGHTS_RETURN_IF_ERROR(
          expander.Expand(nodes.subspan(at, std::min(kNodesAtOnce, nodes.size() - at)), policy));
      if (!progress.Advance(1)) return progress.status();
    }
    plies[number + 1].nodes.shrink_to_fit();
  }
  // A search of the late positions helps with the early ones.
  for (int number = game.cells(); number >= 0; --number)
    NOUGHTS_RETURN_IF_ERROR(AddValues(solver, number, plies[number].nodes));
  return plies;
}

}  // namespace noughts::internal
