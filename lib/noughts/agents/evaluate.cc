#include "noughts/agents/evaluate.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "noughts/agents/policy_graph.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/parallel.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/census.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/random_boards.h"

namespace noughts {
namespace internal {
namespace {

using Chances = Evaluation::Chances;

// From one position on.
struct Prospects {
  Chances random;
  Chances perfect;
  Chances best_response;
};

void AddShare(Chances& sum, double share, const Chances& each) {
  sum.win += share * each.win;
  sum.loss += share * each.loss;
}

// Works out the policy's chances on one side, from the last ply back.
class SideEvaluator {
 public:
  SideEvaluator(const Solver& solver, std::span<const PolicyPly> plies, Mark side)
      : solver_(solver), plies_(plies), side_(side), responses_(plies.size()) {}

  absl::StatusOr<Evaluation::Side> Run() {
    constexpr size_t kPart = 1 << 14;
    Evaluation::Side result;
    for (int number = static_cast<int>(plies_.size()) - 2; number >= 0; --number) {
      const std::vector<PolicyPly::Node>& nodes = plies_[number].nodes;
      std::vector<Prospects> own(nodes.size());
      if (MoverAt(number) != side_) responses_[number].resize(nodes.size());
      ParallelFor(nodes.size() > kPart ? ThreadLimit(solver_.resources()) : 1,
                  (nodes.size() + kPart - 1) / kPart, [&](int, size_t part) {
                    for (size_t i = part * kPart; i < std::min(nodes.size(), (part + 1) * kPart);
                         ++i) {
                      if (Meets(nodes[i])) own[i] = ProspectsOf(number, i);
                    }
                    return true;
                  });
      next_ = std::move(own);
      if (MoverAt(number) != side_) continue;
      result.positions += std::ranges::count_if(nodes, [&](const PolicyPly::Node& node) {
        return Meets(node) && node.outcome == Outcome::kInProgress;
      });
    }
    result.random = next_[0].random;
    result.perfect = next_[0].perfect;
    result.best_response = next_[0].best_response;
    NOUGHTS_ASSIGN_OR_RETURN(result.weaknesses, Weaknesses());
    return result;
  }

 private:
  // A node that a game against the best response comes to.
  struct Reached {
    uint32_t node;
    uint32_t before = 0;   // In the last ply's list, on the likeliest way here.
    double likeliest = 0;  // The chance of that way.
    double reach = 0;
  };

  struct Costly {
    double cost;
    int number;
    size_t index;
  };

  bool Meets(const PolicyPly::Node& node) const {
    return (node.sides & PolicyPly::BitOf(side_)) != 0;
  }

  Prospects ProspectsOf(int number, size_t index) {
    const PolicyPly& ply = plies_[number];
    const PolicyPly::Node& node = ply.nodes[index];
    if (node.outcome != Outcome::kInProgress) {
      const int worth = WorthTo(side_, node.outcome);
      const Chances end = {worth == 2 ? 1. : 0., worth == 0 ? 1. : 0.};
      return {end, end, end};
    }
    const size_t end = ply.EndOfEdges(index);
    Prospects sum;
    if (MoverAt(number) == side_) {
      for (size_t edge = node.first_edge; edge < end; ++edge) {
        const Prospects& after = next_[ply.targets[edge]];
        AddShare(sum.random, ply.chances[edge], after.random);
        AddShare(sum.perfect, ply.chances[edge], after.perfect);
        AddShare(sum.best_response, ply.chances[edge], after.best_response);
      }
      return sum;
    }
    // Of responses that are as good, it takes the first, whichever way their scores were rounded.
    constexpr double kRounding = 1e-14;
    Chances kept;
    int keeping = 0;
    for (size_t edge = node.first_edge; edge < end; ++edge) {
      const Prospects& after = next_[ply.targets[edge]];
      AddShare(sum.random, 1 / static_cast<double>(end - node.first_edge), after.random);
      if (plies_[number + 1].nodes[ply.targets[edge]].value == node.value) {
        AddShare(kept, 1, after.perfect);
        ++keeping;
      }
      if (edge > node.first_edge &&
          after.best_response.score() >= sum.best_response.score() - kRounding)
        continue;
      sum.best_response = after.best_response;
      responses_[number][index] = static_cast<uint8_t>(edge - node.first_edge);
    }
    AddShare(sum.perfect, 1. / keeping, kept);
    return sum;
  }

  // The chance of each edge in a game against the best response.
  double ShareOf(int number, uint32_t node, size_t edge) const {
    if (MoverAt(number) == side_) return plies_[number].chances[edge];
    return edge == plies_[number].nodes[node].first_edge + size_t{responses_[number][node]} ? 1 : 0;
  }

  double LossAt(int number, uint32_t node) const {
    const PolicyPly& ply = plies_[number];
    double loss = 0;
    for (size_t edge = ply.nodes[node].first_edge; edge < ply.EndOfEdges(node); ++edge) {
      loss +=
          ply.chances[edge] * (WorthTo(side_, ply.nodes[node].value) -
                               WorthTo(side_, plies_[number + 1].nodes[ply.targets[edge]].value));
    }
    return loss;
  }

  std::vector<Reached> ReachedAfter(int number, std::span<const Reached> here) const {
    const PolicyPly& ply = plies_[number];
    std::vector<Reached> next;
    absl::flat_hash_map<uint32_t, size_t> index;
    for (uint32_t i = 0; i < here.size(); ++i) {
      const uint32_t node = here[i].node;
      for (size_t edge = ply.nodes[node].first_edge; edge < ply.EndOfEdges(node); ++edge) {
        const double share = ShareOf(number, node, edge);
        if (share == 0) continue;
        const auto [found, added] = index.try_emplace(ply.targets[edge], next.size());
        Reached& after =
            added ? next.emplace_back(Reached{ply.targets[edge], i}) : next[found->second];
        after.reach += share * here[i].reach;
        if (share * here[i].likeliest <= after.likeliest) continue;
        after.likeliest = share * here[i].likeliest;
        after.before = i;
      }
    }
    return next;
  }

  absl::StatusOr<std::vector<Evaluation::Weakness>> Weaknesses() const {
    constexpr size_t kMost = 10;
    std::vector<std::vector<Reached>> reached = {{{0, 0, 1, 1}}};
    std::vector<Costly> worst;
    for (int number = 0; !reached[number].empty(); ++number) {
      for (size_t i = 0; MoverAt(number) == side_ && i < reached[number].size(); ++i) {
        const double cost = reached[number][i].reach * LossAt(number, reached[number][i].node);
        if (cost <= 0) continue;
        worst.insert(std::ranges::upper_bound(worst, cost, std::greater(), &Costly::cost),
                     {cost, number, i});
        if (worst.size() > kMost) worst.pop_back();
      }
      reached.push_back(ReachedAfter(number, reached[number]));
    }
    std::vector<Evaluation::Weakness> weaknesses;
    for (const Costly& costly : worst) {
      Evaluation::Weakness& weakness = weaknesses.emplace_back(WeaknessAt(costly, reached));
      NOUGHTS_ASSIGN_OR_RETURN(const auto analyses, solver_.AnalyzeAll({&weakness.position, 1}));
      weakness.best_moves = analyses[0].BestMoves();
    }
    return weaknesses;
  }

  Cell MoveBetween(int number, uint32_t from, uint32_t to) const {
    const auto added =
        plies_[number + 1].nodes[to].stones.all().Without(plies_[number].nodes[from].stones.all());
    return SpecOf(solver_.game()).CellAt(*added.begin());
  }

  Evaluation::Weakness WeaknessAt(const Costly& costly,
                                  std::span<const std::vector<Reached>> reached) const {
    const PolicyPly& ply = plies_[costly.number];
    const Reached* at = &reached[costly.number][costly.index];
    Evaluation::Weakness weakness = {PositionOfNode(solver_.game(), ply.nodes[at->node]),
                                     {},
                                     at->reach,
                                     LossAt(costly.number, at->node),
                                     {},
                                     {}};
    for (size_t edge = ply.nodes[at->node].first_edge; edge < ply.EndOfEdges(at->node); ++edge) {
      if (ply.chances[edge] > 0)
        weakness.moves.push_back(
            {MoveBetween(costly.number, at->node, ply.targets[edge]), ply.chances[edge]});
    }
    for (int number = costly.number - 1; number >= 0; --number) {
      const Reached* before = &reached[number][at->before];
      weakness.line.insert(weakness.line.begin(), MoveBetween(number, before->node, at->node));
      at = before;
    }
    return weakness;
  }

  const Solver& solver_;
  const std::span<const PolicyPly> plies_;
  const Mark side_;
  std::vector<Prospects> next_;
  std::vector<std::vector<uint8_t>> responses_;  // By ply and node, which of its edges is best.
};

// With that many positions in each ply.
double BytesToEvaluate(const Game& game, std::span<const double> counts) {
  // The solver's share, and a batch's.
  const double fixed = std::min(std::pow(3, game.cells()), 1e8) + 8e6;
  double kept = 0;
  double largest = 0;
  for (int ply = 0; ply < std::ssize(counts); ++ply) {
    const double edges = counts[ply] * std::min(game.cells() - ply,
                                                game.rules().gravity ? game.cols() : game.cells());
    if (edges > UINT32_MAX) return HUGE_VAL;
    kept +=
        counts[ply] * (sizeof(PolicyPly::Node) + 1) + edges * (sizeof(uint32_t) + sizeof(double));
    largest = std::max(largest, counts[ply]);
  }
  return fixed + kept + 2 * largest * sizeof(Prospects);
}

}  // namespace

absl::Status RequireRoomToEvaluate(const Solver& solver) {
  // Up to this size a census is quick, and counts only the boards that a game reaches.
  constexpr int kMostCellsToCount = 25;
  constexpr int kMostCells = 64;
  const Game& game = solver.game();
  const auto memory = static_cast<double>(MemoryLimit(solver.resources()));
  double bytes = HUGE_VAL;
  if (game.cells() <= kMostCells)
    bytes = BytesToEvaluate(game, RandomBoards(SpecOf(game), game.rules().gravity).counts());
  if (bytes > memory && game.cells() <= kMostCellsToCount && RulesOf(game).Has(kAnyOrder)) {
    const absl::StatusOr<Census> census = TakeCensus(game, {}, solver.resources());
    if (absl::IsCancelled(census.status())) return census.status();
    std::vector<double> counts;
    for (size_t ply = 0; census.ok() && ply < census->plies.size(); ++ply)
      counts.push_back(static_cast<double>(census->plies[ply].positions.total()));
    if (census.ok()) bytes = BytesToEvaluate(game, counts);
  }
  if (bytes <= memory) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      "the positions of ", game.ToString(), " do not fit ", ByteSize(static_cast<uint64_t>(memory)),
      " of memory",
      bytes < HUGE_VAL ? absl::StrCat(", but would fit ",
                                      OptionText("memory", ByteSize(static_cast<uint64_t>(bytes))))
                       : "",
      OptionsAreKeywords() ? "; match()" : "; 'noughts match'",
      " measures a policy by sampling, in a game of any size"));
}

}  // namespace internal

absl::StatusOr<Evaluation> Evaluate(const Solver& solver, Player& policy) {
  NOUGHTS_RETURN_IF_ERROR(internal::RequireRoomToEvaluate(solver));
  NOUGHTS_ASSIGN_OR_RETURN(const auto plies, internal::BuildPolicyGraph(solver, policy));
  Evaluation evaluation = {solver.game(), policy.name(), plies[0].nodes[0].value};
  NOUGHTS_ASSIGN_OR_RETURN(evaluation.x, internal::SideEvaluator(solver, plies, Mark::kX).Run());
  NOUGHTS_ASSIGN_OR_RETURN(evaluation.o, internal::SideEvaluator(solver, plies, Mark::kO).Run());
  return evaluation;
}

}  // namespace noughts
