#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "absl/status/status.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"

namespace noughts {

// Which positions to give. The default is all of them.
struct PositionFilter {
  bool canonical = false;  // One from each symmetry class: those equal to their Canonical().
  std::optional<int> ply = std::nullopt;
  std::optional<Outcome> outcome = std::nullopt;
  std::optional<int> last_ply = std::nullopt;  // With it, all the plies from `ply` to this.
};

// Sees a position, which is valid only during the call. Returning false ends the stream, with OK.
using PositionVisitor = std::function<bool(const Position&)>;

// Streams each reachable position that passes the filter once, in constant memory, on any board.
// The order is not promised.
absl::Status ForEachPosition(const Game& game, const PositionFilter& filter,
                             const PositionVisitor& visit, const Resources& resources = {});

// A uniform sample of `count` of those positions, without repeats; all of them if there are fewer.
// It depends only on the game, the filter, `count` and `seed`. OutOfRange if the positions are both
// too many to list and too rare to hit by chance.
absl::Status SamplePositions(const Game& game, const PositionFilter& filter, uint64_t count,
                             uint64_t seed, const PositionVisitor& visit,
                             const Resources& resources = {});

}  // namespace noughts
