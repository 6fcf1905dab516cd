#include <algorithm>
#include <chrono>
#include <utility>

#include "noughts/base/clock.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"
#include "noughts/solver/move_scores.h"
#include "noughts/solver/proof_job.h"
#include "noughts/solver/solver.h"
#include "noughts/sweep/cluster.h"

namespace noughts {
namespace internal {
namespace {

// For a position whose value is known, and took that long to find.
absl::StatusOr<std::optional<Cell>> FindKeepingMove(ScoreFinder& finder, const Scored& scored,
                                                    double took, std::optional<double> limit) {
  constexpr double kLeastSeconds = 0.05;
  MoveScores scores(scored);
  const auto search_for = [&](std::optional<double> seconds) {
    return scores.KeepingMove() ? absl::OkStatus()
                                : finder.WithSearch(seconds, [&](Search& search, Watch& watch) {
                                    scores.SearchKeepingMove(search, watch);
                                  });
  };
  // On a small board every move gets its value, so that the choice is the same on every run.
  constexpr int kSmallBoard = 20;
  NOUGHTS_RETURN_IF_ERROR(
      scored.position.game().cells() <= kSmallBoard
          ? finder.Find(PointersTo(scores.after_moves()), false, limit, std::nullopt)
          : finder.Recall(PointersTo(scores.after_moves()), false));
  scores.Share();
  // The search that found the value has the move too. Otherwise a solve found it, and can again.
  NOUGHTS_RETURN_IF_ERROR(search_for(std::max(kLeastSeconds, took / 4)));
  if (!scores.KeepingMove() && finder.CanGiveAllFor(scored.position, std::max(1.0, 4 * took)))
    NOUGHTS_RETURN_IF_ERROR(
        finder.Find(PointersTo(scores.after_moves()), false, limit, std::nullopt));
  NOUGHTS_RETURN_IF_ERROR(search_for(limit ? std::optional(*limit - took) : std::nullopt));
  const std::optional<size_t> move = scores.KeepingMove();
  return move ? std::optional(scores.move(*move)) : std::nullopt;
}

}  // namespace
}  // namespace internal

absl::StatusOr<Proved> Solver::Prove(const Position& position, const ProveOptions& options) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn({&position, 1}));
  const std::optional<double> seconds = options.seconds ? options.seconds : seconds_;
  const auto start = std::chrono::steady_clock::now();
  internal::Scored scored(position);
  Proved proved;
  if (options.save || options.work_dir ||
      (options.cluster != nullptr && options.cluster->size() > 1)) {
    NOUGHTS_ASSIGN_OR_RETURN(proved,
                             internal::RunProofJob(position, options, seconds, resources()));
    if (proved.value == Outcome::kInProgress) return proved;
    scored.Learn(proved.value);
  }
  NOUGHTS_RETURN_IF_ERROR(
      finder_->Find(internal::PointersTo({&scored, 1}), options.distance, seconds, std::nullopt));
  proved.value = scored.value();
  if (options.distance) proved.plies_to_end = PliesToEnd(position, scored.range);
  if (options.best_move && !proved.best_move && HasBestMove(position, proved.value)) {
    const double took = internal::SecondsSince(start);
    NOUGHTS_ASSIGN_OR_RETURN(proved.best_move,
                             internal::FindKeepingMove(*finder_, scored, took, seconds));
  }
  return proved;
}

bool HasBestMove(const Position& position, Outcome value) {
  return position.outcome() == Outcome::kInProgress && value != Outcome::kInProgress &&
         value != internal::WinFor(internal::Opponent(position.to_move()));
}

absl::StatusOr<Proved> Prove(const Position& position, const ProveOptions& options,
                             const Resources& resources) {
  return Solver(position.game(), resources).Prove(position, options);
}

}  // namespace noughts
