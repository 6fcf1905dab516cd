#include "noughts/positions/positions.h"

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/positions/selection.h"

namespace noughts {

absl::Status ForEachPosition(const Game& game, const PositionFilter& filter,
                             const PositionVisitor& visit, const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(internal::Validate(game, filter));
  internal::Progress progress(resources, "positions", 0);
  Position position(game);
  // A walk over a larger board may never end.
  constexpr int kMostCellsWalked = 30;
  const uint64_t longest_gap = game.cells() > kMostCellsWalked ? 200'000'000 : UINT64_MAX;
  bool wanted = true;
  const bool whole = internal::WithRules(game, [&](auto rules) {
    const auto take = [&](const auto& at) {
      internal::Access::Assign(position, at.stones, at.ply, at.lines);
      return wanted = visit(position);
    };
    return internal::Selection(rules, game, filter).Walk(UINT64_MAX, progress, take, longest_gap);
  });
  if (whole || !wanted || !progress.status().ok()) return progress.status();
  return absl::OutOfRangeError(absl::StrCat(
      "the list is incomplete: ", internal::Grouped(longest_gap), " positions of ", game.ToString(),
      " in a row are not of that kind; choose a smaller board or an earlier ply"));
}

}  // namespace noughts
