#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "noughts/document/render.h"
#include "noughts/solver/position_graph.h"

namespace noughts::internal {

enum class GraphFormat : uint8_t { kDot, kGraphMl, kJson };

// Streams the nodes and then the edges. It gives the number of nodes whose value is not settled.
absl::StatusOr<uint64_t> WriteGraph(const PositionGraph& graph, GraphFormat format,
                                    const Sink& sink);

}  // namespace noughts::internal
