#include "noughts/solve/solver.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/solve/move_scores.h"
#include "noughts/solve/solver_access.h"

namespace noughts {
namespace {

using internal::MoveScores;
using internal::Scored;
using internal::Search;
using internal::Watch;

absl::Status Unsettled(const Position& position) {
  return absl::DeadlineExceededError(
      absl::StrCat(position.ToBoard().ToString(), " is not settled by ",
                   internal::TimeSpan(internal::kSearchSeconds), " of search, and ",
                   position.game().ToString(), " is too large to solve whole"));
}

// The limit for a batch of positions.
std::optional<double> Times(std::optional<double> seconds, size_t count) {
  return seconds ? std::optional(*seconds * static_cast<double>(count)) : std::nullopt;
}

absl::Status FindAllMoves(internal::ScoreFinder& finder, std::span<MoveScores> positions) {
  std::vector<Scored*> all;
  for (MoveScores& each : positions) {
    for (Scored& after : each.after_moves()) all.push_back(&after);
  }
  NOUGHTS_RETURN_IF_ERROR(finder.FindValues(all));
  for (MoveScores& each : positions) each.Share();
  return absl::OkStatus();
}

absl::Status SearchAllMoves(internal::ScoreFinder& finder, double seconds, bool distances,
                            MoveScores& scores) {
  NOUGHTS_RETURN_IF_ERROR(scores.LookUp(finder));
  return finder.WithSearch(seconds, [&](Search& search, Watch& watch) {
    scores.SearchValue(search, watch);
    scores.SearchMoves(distances, search, watch);
  });
}

}  // namespace

bool Analysis::settled() const {
  return value != Outcome::kInProgress &&
         std::ranges::count(moves, Outcome::kInProgress, &MoveValue::value) == 0;
}

std::vector<Cell> Analysis::BestMoves() const {
  std::vector<Cell> cells;
  if (!settled()) return cells;
  for (const MoveValue& move : moves) {
    if (move.value == value) cells.push_back(move.cell);
  }
  return cells;
}

Solver::Solver(std::shared_ptr<internal::ScoreFinder> finder) : finder_(std::move(finder)) {}

Solver::Solver(Game game, Resources resources)
    : Solver(std::make_shared<internal::ScoreFinder>(std::move(game), nullptr,
                                                     std::move(resources))) {}

absl::StatusOr<Solver> Solver::Open(const std::string& path, Resources resources) {
  NOUGHTS_ASSIGN_OR_RETURN(auto table, internal::TableReader::Open(path));
  Game game = table->game();
  return Solver(std::make_shared<internal::ScoreFinder>(std::move(game), std::move(table),
                                                        std::move(resources)));
}

Solver Solver::WithTimeLimit(std::optional<double> seconds) const {
  Solver copy = *this;
  if (seconds) copy.seconds_ = seconds;
  copy.gives_unsettled_ = true;
  return copy;
}

const Game& Solver::game() const { return finder_->game(); }

absl::StatusOr<Outcome> Solver::Value(const Position& position) const {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, Values({&position, 1}));
  return values.front();
}

absl::StatusOr<std::vector<Outcome>> Solver::Values(std::span<const Position> positions) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn(positions));
  std::vector<Scored> all(positions.begin(), positions.end());
  NOUGHTS_RETURN_IF_ERROR(finder_->CanGiveAll(Times(seconds_, all.size()))
                              ? finder_->FindValues(PointersTo(all))
                              : finder_->LookUp(PointersTo(all)));
  std::vector<Outcome> values;
  for (Scored& each : all) {
    if (!each.range.has_value()) {
      NOUGHTS_RETURN_IF_ERROR(finder_->WithSearch(
          seconds_.value_or(internal::kSearchSeconds), [&](Search& search, Watch& watch) {
            search.Narrow(each.position, false, watch, each.range);
          }));
    }
    if (!each.range.has_value() && !gives_unsettled_) return Unsettled(each.position);
    values.push_back(each.value());
  }
  return values;
}

absl::StatusOr<std::vector<Analysis>> Solver::AnalyzeAll(
    std::span<const Position> positions) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn(positions));
  std::vector<MoveScores> all;
  all.reserve(positions.size());
  for (const Position& position : positions) all.emplace_back(Scored(position));
  const bool whole = finder_->CanGiveAll(Times(seconds_, all.size()));
  if (whole) NOUGHTS_RETURN_IF_ERROR(FindAllMoves(*finder_, all));
  std::vector<Analysis> analyses;
  for (MoveScores& each : all) {
    if (!whole)
      NOUGHTS_RETURN_IF_ERROR(
          SearchAllMoves(*finder_, seconds_.value_or(internal::kSearchSeconds), false, each));
    if (!analyses.emplace_back(each.ToAnalysis(false)).settled() && !gives_unsettled_)
      return Unsettled(each.own().position);
  }
  return analyses;
}

absl::StatusOr<Analysis> Solver::Analyze(const Position& position) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn({&position, 1}));
  MoveScores scores{Scored(position)};
  const bool whole = finder_->CanGiveAll(seconds_);
  if (whole) NOUGHTS_RETURN_IF_ERROR(FindAllMoves(*finder_, {&scores, 1}));
  const double usual = finder_->UsualSeconds(position, whole);
  NOUGHTS_RETURN_IF_ERROR(SearchAllMoves(*finder_, seconds_.value_or(usual), true, scores));
  Analysis analysis = scores.ToAnalysis(true);
  if (!analysis.settled() && !gives_unsettled_) return Unsettled(position);
  return analysis;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public.
absl::StatusOr<std::vector<Cell>> Solver::BestLine(Position position,
                                                   const Analysis& analysis) const {
  return internal::SolverAccess::BestLine(*this, position, analysis, nullptr);
}

}  // namespace noughts
