#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "noughts/solver/solver.h"

namespace noughts {

struct GraphOptions {
  bool canonical = false;  // One position for each class of images, and one edge for two classes.
  std::optional<int> depth = std::nullopt;  // The most moves from the start.
  bool best = false;                        // Only the moves that keep the value.
};

// The positions that can follow one, and the moves between them. It holds two plies at a time, and
// finds them again for each call. Nodes are numbered from 0, ply by ply.
class PositionGraph {
 public:
  static constexpr uint64_t kMostNodes = 2'000'000;

  // OutOfRange if it has more than kMostNodes, and ResourceExhausted if a ply does not fit the
  // solver's memory. With `best`, DeadlineExceeded if a move is not settled.
  static absl::StatusOr<PositionGraph> Create(Solver solver, const Position& start,
                                              const GraphOptions& options);

  const Game& game() const { return solver_.game(); }

  // Each stops when `visit` returns false. A value is kInProgress if it is not settled in time.
  using VisitNode = std::function<bool(uint64_t node, const Position&, Outcome value)>;
  using VisitEdge = std::function<bool(uint64_t from, uint64_t to, Cell move)>;
  absl::Status ForEachNode(const VisitNode& visit) const { return Walk(visit, nullptr); }
  absl::Status ForEachEdge(const VisitEdge& visit) const { return Walk(nullptr, visit); }

 private:
  PositionGraph(Solver solver, Position start, const GraphOptions& options)
      : solver_(std::move(solver)), start_(std::move(start)), options_(options) {}

  absl::Status Walk(const VisitNode& visit_node, const VisitEdge& visit_edge) const;

  Solver solver_;
  Position start_;
  GraphOptions options_;
};

}  // namespace noughts
