// Under gravity, where the stones rest tells the order of a flat board's cells.

#include <utility>
#include <vector>

#include "noughts/notation/detect/choose.h"
#include "noughts/notation/detect/fit.h"

namespace noughts::internal {

absl::StatusOr<ColumnMapping> ChooseBoardMapping(Head head, ReadOptions& options,
                                                 GameCache& games) {
  // One or two boards with floating stones are reported, and not explained away.
  constexpr size_t kLeastLead = 3;
  absl::StatusOr<Trial> usual = ChooseBoardTrial(head, options, games);
  const bool settled =
      usual.ok() && (!usual->flat || usual->reachable + kLeastLead > usual->readable);
  std::vector<std::pair<CellLayout, Trial>> others;
  for (const CellLayout layout : {CellLayout::kByColumn, CellLayout::kBottomUp}) {
    if (settled || options.layout || !options.game.rules.gravity) break;
    ReadOptions other = options;
    other.layout = layout;
    absl::StatusOr<Trial> trial = ChooseBoardTrial(head, other, games);
    if (trial.ok() && !IsMany(trial->readable - trial->reachable, trial->readable) &&
        trial->reachable >= (usual.ok() ? usual->reachable : 0) + kLeastLead &&
        (others.empty() || others[0].second.digest != trial->digest))
      others.emplace_back(layout, *std::move(trial));
  }
  if (others.size() > 1) {
    return absl::FailedPreconditionError(
        "its stones float if its cells go row by row from the top, and it can be read in two other "
        "ways; give --layout by-column or --layout bottom-up");
  }
  if (others.empty()) {
    if (!usual.ok()) return usual.status();
    return std::move(usual->mapping);
  }
  options.layout = others[0].first;
  return std::move(others[0].second.mapping);
}

}  // namespace noughts::internal
