#include "noughts/census/positions.h"

#include "noughts/base/status_macros.h"
#include "noughts/census/selection.h"

namespace noughts {

absl::Status ForEachPosition(const Game& game, const PositionFilter& filter,
                             const PositionVisitor& visit, const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(internal::Validate(game, filter));
  internal::Meter meter(resources, "positions", 0);
  Position position(game);
  internal::WithRules(game, [&](auto rules) {
    internal::Selection(rules, game, filter).Walk(UINT64_MAX, meter, [&](const auto& at) {
      internal::Access::Assign(position, at.stones, at.ply, at.lines);
      return visit(position);
    });
  });
  return meter.status();
}

}  // namespace noughts
