#include "noughts/solver/position_graph.h"

#include <algorithm>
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
namespace {

// A sweep serves many positions at once. A search gives each its own time, so there the first
// results need not wait for the rest.
size_t BatchFor(const Solver& solver) { return solver.SolvesWholeGame() ? 1 << 16 : 1; }

}  // namespace

absl::StatusOr<PositionGraph> PositionGraph::Create(Solver solver, const Position& start,
                                                    const GraphOptions& options) {
  PositionGraph graph(std::move(solver), options.canonical ? start.Canonical() : start, options);
  NOUGHTS_RETURN_IF_ERROR(graph.Walk(nullptr, nullptr));
  return graph;
}

absl::Status PositionGraph::ForEachNode(
    const std::function<bool(uint64_t, const Position&, Outcome)>& visit) const {
  const size_t batch = BatchFor(solver_);
  const auto visit_ply = [&](uint64_t first,
                             std::span<const Position> ply) -> absl::StatusOr<bool> {
    for (size_t at = 0; at < ply.size(); at += batch) {
      NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values,
                               solver_.Values(ply.subspan(at, std::min(batch, ply.size() - at))));
      for (size_t i = 0; i < values.size(); ++i) {
        if (!visit(first + at + i, ply[at + i], values[i])) return false;
      }
    }
    return true;
  };
  return Walk(visit_ply, nullptr);
}

absl::Status PositionGraph::ForEachEdge(
    const std::function<bool(uint64_t, uint64_t, Cell)>& visit) const {
  return Walk(nullptr, visit);
}

absl::StatusOr<std::vector<std::vector<Cell>>> PositionGraph::BestMovesOf(
    std::span<const Position> ply) const {
  const size_t batch = std::min<size_t>(BatchFor(solver_), 1 << 12);
  std::vector<std::vector<Cell>> moves;
  for (size_t at = 0; at < ply.size(); at += batch) {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses,
                             solver_.AnalyzeAll(ply.subspan(at, std::min(batch, ply.size() - at))));
    for (const Analysis& analysis : analyses) {
      if (!analysis.settled()) {
        return absl::DeadlineExceededError(
            absl::StrCat("the best moves of ", ply[moves.size()].ToBoard().ToString(),
                         internal::Advice(" are not settled in time; {time_limit} allows more")));
      }
      moves.push_back(analysis.BestMoves());
    }
  }
  return moves;
}

absl::Status PositionGraph::RequireRoom(uint64_t nodes, uint64_t held, int depth,
                                        uint64_t memory) const {
  // A position, its place in the index, and room for both to grow.
  constexpr uint64_t kBytesEach = 4 * sizeof(Position);
  if (nodes <= kMostNodes && held * kBytesEach <= memory) return absl::OkStatus();
  const std::string advice =
      absl::StrCat("; ", internal::OptionText("depth", absl::StrCat(depth)), " fits");
  if (nodes > kMostNodes) {
    return absl::OutOfRangeError(absl::StrCat("the graph has more than ",
                                              internal::Counted(kMostNodes, "position"), advice));
  }
  return absl::ResourceExhaustedError(
      absl::StrCat("the graph needs more than ", internal::ByteSize(memory), " of memory", advice));
}

absl::Status PositionGraph::Walk(
    const VisitPly& visit_ply,
    const std::function<bool(uint64_t, uint64_t, Cell)>& visit_edge) const {
  const uint64_t memory = internal::MemoryLimit(solver_.resources());
  std::vector<Position> ply = {start_};
  uint64_t first = 0;
  for (int depth = 0; !ply.empty(); ++depth) {
    if (visit_ply) {
      NOUGHTS_ASSIGN_OR_RETURN(const bool going, visit_ply(first, ply));
      if (!going) break;
    }
    if (depth == options_.depth) break;
    std::vector<std::vector<Cell>> best;
    const uint64_t first_next = first + ply.size();
    if (options_.best) {
      NOUGHTS_ASSIGN_OR_RETURN(best, BestMovesOf(ply));
    } else {
      // A position follows from at most one other for each stone that its last mover has added.
      uint64_t moves = 0;
      for (const Position& position : ply) moves += position.LegalMoves().size();
      const uint64_t least =
          moves / (depth / 2 + 1) / (options_.canonical ? game().symmetries() : 1);
      NOUGHTS_RETURN_IF_ERROR(RequireRoom(first_next + least, ply.size() + least, depth, memory));
    }

    std::vector<Position> next;
    absl::flat_hash_map<internal::AnyStones, uint32_t> index;
    std::vector<uint32_t> reached;
    for (size_t from = 0; from < ply.size(); ++from) {
      reached.clear();
      for (const Cell cell : options_.best ? best[from] : ply[from].LegalMoves()) {
        Position after = *ply[from].Play(cell);
        if (options_.canonical) after = after.Canonical();
        const auto stones = internal::Access::StonesOf<internal::AnyBits>(after);
        const auto [found, added] = index.try_emplace(stones, next.size());
        if (added) next.push_back(std::move(after));
        if (!visit_edge || std::ranges::count(reached, found->second) > 0) continue;
        reached.push_back(found->second);
        if (!visit_edge(first + from, first_next + found->second, cell)) return absl::OkStatus();
      }
      NOUGHTS_RETURN_IF_ERROR(
          RequireRoom(first_next + next.size(), ply.size() + next.size(), depth, memory));
    }
    ply = std::move(next);
    first = first_next;
  }
  return absl::OkStatus();
}

}  // namespace noughts
