// Under gravity, where the stones rest tells the order of a board's cells.

#include <array>
#include <utility>

#include "noughts/base/advice.h"
#include "noughts/input/detect/choose.h"

namespace noughts::internal {

absl::StatusOr<ColumnMapping> ChooseBoardMapping(Head head, ReadOptions& options,
                                                 GameCache& games) {
  absl::StatusOr<Trial> usual = ChooseBoardTrial(head, options, games);
  const Rules& rules = options.game.rules;
  if (usual.ok() && !options.game.size && !rules.gravity && !rules.k && !rules.shape &&
      !rules.lines && usual->mapping.size == BoardSize{6, 7} &&
      usual->resting * 2 > usual->readable) {
    return absl::FailedPreconditionError(
        Advice("its boards look like Connect Four's, and without a {k} five in a row would win; "
               "give {game=connect4}, or {k=5}"));
  }
  const bool open = rules.gravity && !options.layout && !(usual.ok() && usual->floating == 0);
  std::array<Trial, 2> others;
  constexpr std::array kOrders = {CellLayout::kByColumn, CellLayout::kBottomUp};
  for (size_t i = 0; open && i < others.size(); ++i) {
    ReadOptions other = options;
    other.layout = kOrders[i];
    others[i] = ChooseBoardTrial(head, other, games).value_or(Trial());
  }
  const size_t best = others[1].reachable > others[0].reachable ? 1 : 0;
  const Trial& trial = others[best];
  if (trial.reachable < (usual.ok() ? usual->reachable : 0) + kLeastLead ||
      IsMany(trial.readable - trial.reachable, trial.readable)) {
    if (!usual.ok()) return usual.status();
    return std::move(usual->mapping);
  }
  if (others[0].reachable == others[1].reachable && others[0].digest != others[1].digest) {
    return absl::FailedPreconditionError(
        Advice("its stones float if its cells go row by row from the top, and it can be read in "
               "two other ways; give {layout=by-column} or {layout=bottom-up}"));
  }
  options.layout = kOrders[best];
  return trial.mapping;
}

}  // namespace noughts::internal
