#include "noughts/solve/solved_positions.h"

#include <span>
#include <utility>
#include <vector>

#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/solve/methods.h"

namespace noughts::internal {

absl::Status ForEachSolved(const Game& game, const SolvedSelection& selection, const Solver& solver,
                           const Resources& resources,
                           absl::FunctionRef<bool(const Position&, const Analysis&)> visit) {
  // Where a sweep fits, each batch may cost one.
  const size_t batch_size = SolvableBytes(game, resources).ok() ? 1 << 15 : 1;
  const auto wanted = [&](const Analysis& analysis) {
    return !selection.decisive || analysis.BestMoves().size() < analysis.moves.size();
  };
  std::vector<Position> batch;
  absl::Status status;
  const auto flush = [&] {
    const absl::StatusOr<std::vector<Analysis>> analyses = solver.AnalyzeAll(batch);
    status = analyses.status();
    bool going = status.ok();
    for (size_t i = 0; going && i < batch.size(); ++i)
      going = !wanted((*analyses)[i]) || visit(batch[i], (*analyses)[i]);
    batch.clear();
    return going;
  };
  const auto stream = [&](const Position& position) {
    batch.push_back(position);
    return batch.size() < batch_size || flush();
  };
  if (!selection.sample || !selection.decisive) {
    NOUGHTS_RETURN_IF_ERROR(selection.sample
                                ? SamplePositions(game, selection.filter, *selection.sample,
                                                  selection.seed, stream, resources)
                                : ForEachPosition(game, selection.filter, stream, resources));
    if (!batch.empty()) flush();
    return status;
  }

  // The decisive ones of a larger uniform sample are a uniform sample of the decisive ones.
  const auto keep = [&](const Position& position) {
    batch.push_back(position);
    return true;
  };
  for (uint64_t size = 4 * std::min(*selection.sample, uint64_t{1} << 56) + 100;; size *= 8) {
    batch.clear();
    NOUGHTS_RETURN_IF_ERROR(
        SamplePositions(game, selection.filter, size, selection.seed, keep, resources));
    Random(selection.seed).Shuffle(std::span(batch));
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, solver.AnalyzeAll(batch));
    if (batch.size() == size &&
        std::cmp_less(std::ranges::count_if(analyses, wanted), *selection.sample))
      continue;
    for (size_t i = 0, left = *selection.sample; i < batch.size() && left > 0; ++i) {
      if (wanted(analyses[i])) left = visit(batch[i], analyses[i]) ? left - 1 : 0;
    }
    return absl::OkStatus();
  }
}

}  // namespace noughts::internal
