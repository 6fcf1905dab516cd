#include "noughts/solver/position_graph.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"

namespace noughts {
namespace internal {
namespace {

template <typename Bits>
class GraphWalk {
 public:
  GraphWalk(const Solver& solver, const Position& start, const GraphOptions& options)
      : solver_(solver), start_(start), options_(options), ply_{NodeOf(start)} {}

  absl::Status Run(const PositionGraph::VisitNode& visit_node,
                   const PositionGraph::VisitEdge& visit_edge) {
    // A sweep serves many positions at once. A search gives each its own time, so there the first
    // results need not wait for the rest.
    const size_t batch = !visit_node && !options_.best ? 1 << 10
                         : solver_.SolvesWholeGame()   ? 1 << (options_.best ? 12 : 16)
                                                       : 1;
    for (; going_ && !ply_.empty(); ++depth_) {
      for (size_t at = 0; going_ && at < ply_.size(); at += batch) {
        const std::vector<Position> some = PositionsFrom(at, batch);
        if (visit_node) NOUGHTS_RETURN_IF_ERROR(VisitNodes(at, some, visit_node));
        if (depth_ != options_.depth) NOUGHTS_RETURN_IF_ERROR(Expand(at, some, visit_edge));
      }
      first_ += ply_.size();
      ply_ = std::exchange(next_, {});
      index_.clear();
    }
    return absl::OkStatus();
  }

 private:
  struct Node {
    Stones<Bits> stones;
    Outcome lines;
  };

  static Node NodeOf(const Position& position) {
    return {Access::StonesOf<Bits>(position), Access::LinesOf(position)};
  }

  std::vector<Position> PositionsFrom(size_t at, size_t most) const {
    std::vector<Position> positions(std::min(most, ply_.size() - at), start_);
    for (Position& position : positions) {
      const Node& node = ply_[at++];
      Access::Assign(position, node.stones, start_.ply() + depth_, node.lines);
    }
    return positions;
  }

  absl::Status VisitNodes(size_t at, std::span<const Position> some,
                          const PositionGraph::VisitNode& visit) {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, solver_.Values(some));
    for (size_t i = 0; going_ && i < some.size(); ++i)
      going_ = visit(first_ + at + i, some[i], values[i]);
    return absl::OkStatus();
  }

  absl::Status Expand(size_t at, std::span<const Position> some,
                      const PositionGraph::VisitEdge& visit) {
    std::vector<Analysis> analyses;
    if (options_.best) {
      NOUGHTS_ASSIGN_OR_RETURN(analyses, solver_.AnalyzeAll(some));
    }
    std::vector<uint32_t> reached;
    for (size_t i = 0; i < some.size(); ++i) {
      if (options_.best && !analyses[i].settled()) {
        return absl::DeadlineExceededError(
            absl::StrCat("the best moves of ", some[i].ToBoard().ToString(),
                         Advice(" are not settled in time; {time_limit} allows more")));
      }
      reached.clear();
      for (const Cell cell : options_.best ? analyses[i].BestMoves() : some[i].LegalMoves()) {
        const Position after = *some[i].Play(cell);
        const Node node = NodeOf(options_.canonical ? after.Canonical() : after);
        const auto [found, added] = index_.try_emplace(node.stones, next_.size());
        if (added) next_.push_back(node);
        if (!visit || std::ranges::count(reached, found->second) > 0) continue;
        reached.push_back(found->second);
        going_ = going_ && visit(first_ + at + i, first_ + ply_.size() + found->second, cell);
      }
      NOUGHTS_RETURN_IF_ERROR(RequireRoom());
    }
    return absl::OkStatus();
  }

  absl::Status RequireRoom() const {
    // A node, its place in the index, and room for both to grow.
    constexpr uint64_t kBytesEach = 6 * sizeof(Node);
    const uint64_t held = ply_.size() + next_.size();
    const bool too_many = first_ + held > PositionGraph::kMostNodes;
    if (!too_many && held * kBytesEach <= memory_) return absl::OkStatus();
    const std::string advice =
        absl::StrCat("; ", OptionText("depth", absl::StrCat(depth_)), " fits");
    if (too_many) {
      return absl::OutOfRangeError(absl::StrCat(
          "the graph has more than ", Counted(PositionGraph::kMostNodes, "position"), advice));
    }
    return absl::ResourceExhaustedError(
        absl::StrCat("the graph needs more than ", ByteSize(memory_), " of memory", advice));
  }

  const Solver& solver_;
  const Position& start_;
  const GraphOptions& options_;
  const uint64_t memory_ = MemoryLimit(solver_.resources());
  bool going_ = true;
  int depth_ = 0;
  uint64_t first_ = 0;  // The number of the ply's first node.
  std::vector<Node> ply_;
  std::vector<Node> next_;
  absl::flat_hash_map<Stones<Bits>, uint32_t> index_;  // Into `next_`.
};

}  // namespace
}  // namespace internal

absl::StatusOr<PositionGraph> PositionGraph::Create(Solver solver, const Position& start,
                                                    const GraphOptions& options) {
  PositionGraph graph(std::move(solver), options.canonical ? start.Canonical() : start, options);
  NOUGHTS_RETURN_IF_ERROR(graph.Walk(nullptr, nullptr));
  return graph;
}

absl::Status PositionGraph::Walk(const VisitNode& visit_node, const VisitEdge& visit_edge) const {
  return internal::WithWords(start_.game().cells(), [&](auto words) {
    return internal::GraphWalk<internal::Bitboard<words>>(solver_, start_, options_)
        .Run(visit_node, visit_edge);
  });
}

}  // namespace noughts
