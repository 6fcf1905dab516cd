#include "noughts/solver/solver.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/game_rules.h"
#include "noughts/solver/move_scores.h"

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

absl::Status FindAllMoves(internal::ScoreFinder& finder, std::span<MoveScores> positions,
                          bool exact) {
  std::vector<Scored*> all;
  for (MoveScores& each : positions) {
    for (Scored& after : each.after_moves()) all.push_back(&after);
  }
  NOUGHTS_RETURN_IF_ERROR(finder.Find(all, exact, std::nullopt, std::nullopt));
  for (MoveScores& each : positions) each.Share();
  return absl::OkStatus();
}

absl::Status SearchAllMoves(internal::ScoreFinder& finder, double seconds, bool distances,
                            MoveScores& scores) {
  NOUGHTS_RETURN_IF_ERROR(scores.LookUp(finder));
  return finder.WithSearch(
      seconds, [&](Search& search, Watch& watch) { scores.SearchMoves(distances, search, watch); });
}

absl::Status SearchPlayedFirst(internal::ScoreFinder& finder, std::optional<double> limit,
                               std::span<const Cell> played, MoveScores& scores) {
  constexpr size_t kFewMoves = 16;
  constexpr double kSecondsForOthers = 0.25;
  for (const Cell cell : played) NOUGHTS_RETURN_IF_ERROR(scores.own().position.Play(cell).status());
  NOUGHTS_RETURN_IF_ERROR(scores.LookUp(finder));
  return finder.WithSearch(limit.value_or(internal::kSearchSeconds), [&](Search& search,
                                                                         Watch& watch) {
    scores.SearchPlayed(played, search, watch);
    Watch rest =
        limit || scores.after_moves().size() <= kFewMoves ? watch : watch.AtMost(kSecondsForOthers);
    scores.SearchMoves(false, search, rest);
  });
}

}  // namespace

Solver::Solver(std::shared_ptr<internal::ScoreFinder> finder) : finder_(std::move(finder)) {}

Solver::Solver(Game game, Resources resources)
    : Solver(std::make_shared<internal::ScoreFinder>(std::move(game), nullptr, nullptr,
                                                     std::move(resources))) {}

absl::StatusOr<Solver> Solver::Open(const std::string& path, Resources resources) {
  NOUGHTS_ASSIGN_OR_RETURN(auto table, internal::TableReader::Open(path));
  Game game = table->game();
  return Solver(std::make_shared<internal::ScoreFinder>(std::move(game), std::move(table), nullptr,
                                                        std::move(resources)));
}

Solver Solver::WithTimeLimit(std::optional<double> seconds) const {
  Solver copy = *this;
  if (seconds) copy.seconds_ = seconds;
  copy.gives_unsettled_ = true;
  return copy;
}

absl::StatusOr<Solver> Solver::WithProof(std::shared_ptr<const Proof> proof) const {
  NOUGHTS_RETURN_IF_ERROR(
      internal::RequireSameGame("the proof", proof->checked().position.game(), game()));
  Solver copy = *this;
  copy.finder_ = std::make_shared<internal::ScoreFinder>(game(), finder_->table(), std::move(proof),
                                                         resources());
  return copy;
}

Solver Solver::WithResources(Resources resources) const {
  Solver copy = *this;
  copy.finder_ = std::make_shared<internal::ScoreFinder>(game(), finder_->table(), finder_->proof(),
                                                         std::move(resources));
  return copy;
}

Solver Solver::AtAGlance() const {
  constexpr double kGlanceSeconds = 0.005;
  return WithTimeLimit(seconds_ || SolvesWholeGame() ? std::nullopt
                                                     : std::optional(kGlanceSeconds));
}

const Game& Solver::game() const { return finder_->game(); }

const Resources& Solver::resources() const { return finder_->resources(); }

const Proof* Solver::proof() const { return finder_->proof().get(); }

bool Solver::SolvesWholeGame() const { return finder_->CanGiveAll(); }

absl::StatusOr<Outcome> Solver::Value(const Position& position) const {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, Values({&position, 1}));
  return values.front();
}

absl::StatusOr<std::vector<Outcome>> Solver::Values(std::span<const Position> positions) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn(positions));
  std::vector<Scored> all(positions.begin(), positions.end());
  NOUGHTS_RETURN_IF_ERROR(
      finder_->Find(PointersTo(all), false, seconds_, internal::kSearchSeconds));
  std::vector<Outcome> values;
  for (const Scored& each : all) {
    if (!each.range.has_value() && !gives_unsettled_) return Unsettled(each.position);
    values.push_back(each.value());
  }
  return values;
}

absl::StatusOr<std::vector<Analysis>> Solver::AnalyzeAll(
    std::span<const Position> positions) const {
  return AnalyzePlayed(positions, {});
}

absl::StatusOr<std::vector<Analysis>> Solver::AnalyzePlayed(
    std::span<const Position> positions, std::span<const std::vector<Cell>> played) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn(positions));
  if (!played.empty() && played.size() != positions.size())
    return absl::InvalidArgumentError("each position needs its list of moves");
  std::vector<MoveScores> all;
  all.reserve(positions.size());
  for (const Position& position : positions) all.emplace_back(Scored(position));
  const bool whole = std::ranges::none_of(positions, &Position::is_set_up) &&
                     finder_->CanGiveAll(Times(seconds_, all.size()));
  if (whole) NOUGHTS_RETURN_IF_ERROR(FindAllMoves(*finder_, all, false));
  std::vector<Analysis> analyses;
  for (MoveScores& each : all) {
    if (!whole && played.empty()) {
      NOUGHTS_RETURN_IF_ERROR(
          SearchAllMoves(*finder_, seconds_.value_or(internal::kSearchSeconds), false, each));
    } else if (!whole) {
      NOUGHTS_RETURN_IF_ERROR(SearchPlayedFirst(*finder_, seconds_, played[analyses.size()], each));
    }
    if (!analyses.emplace_back(each.ToAnalysis(false)).settled() && !gives_unsettled_)
      return Unsettled(each.own().position);
  }
  return analyses;
}

absl::StatusOr<Analysis> Solver::Analyze(const Position& position) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn({&position, 1}));
  MoveScores scores{Scored(position)};
  const bool whole = finder_->CanGiveAllFor(position, seconds_);
  const double seconds = seconds_.value_or(finder_->UsualSeconds(position, whole));
  if (whole)
    NOUGHTS_RETURN_IF_ERROR(FindAllMoves(*finder_, {&scores, 1}, finder_->CanSolveScores(seconds)));
  NOUGHTS_RETURN_IF_ERROR(SearchAllMoves(*finder_, seconds, true, scores));
  Analysis analysis = scores.ToAnalysis(true);
  if (!analysis.settled() && !gives_unsettled_) return Unsettled(position);
  return analysis;
}

OpenAnalysis::OpenAnalysis(const Position& position)
    : scores_(std::make_unique<MoveScores>(Scored(position))) {}
OpenAnalysis::OpenAnalysis(OpenAnalysis&& other) noexcept = default;
OpenAnalysis& OpenAnalysis::operator=(OpenAnalysis&& other) noexcept = default;
OpenAnalysis::~OpenAnalysis() = default;

Analysis OpenAnalysis::analysis() const { return scores_->ToAnalysis(true); }

absl::Status Solver::Continue(OpenAnalysis& open, double seconds) const {
  MoveScores& scores = *open.scores_;
  const Position& position = scores.own().position;
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn({&position, 1}));
  if (open.done_) return absl::OkStatus();
  const bool whole = finder_->CanGiveAllFor(position, seconds_);
  const double limit = seconds_.value_or(finder_->UsualSeconds(position, whole));
  const double for_sweep = std::min(seconds + 4 * open.seconds_, limit);
  const bool exact = finder_->CanSolveScores(for_sweep);
  if (whole && scores.CountOpen(exact) > 0 &&
      (open.seconds_ + seconds >= limit || finder_->CanGiveAll(for_sweep)))
    NOUGHTS_RETURN_IF_ERROR(FindAllMoves(*finder_, {&scores, 1}, exact));
  NOUGHTS_RETURN_IF_ERROR(
      SearchAllMoves(*finder_, std::min(seconds, limit - open.seconds_), true, scores));
  open.seconds_ += seconds;
  open.done_ = scores.CountOpen(true) == 0 || open.seconds_ >= limit;
  return absl::OkStatus();
}

absl::Status Solver::AddDistances(std::span<const Position> positions,
                                  std::span<Analysis> analyses) const {
  NOUGHTS_RETURN_IF_ERROR(finder_->RequireOwn(positions));
  if (analyses.size() != positions.size())
    return absl::InvalidArgumentError("each position needs its analysis");
  std::vector<Scored> all(positions.begin(), positions.end());
  for (size_t i = 0; i < all.size(); ++i) all[i].Learn(analyses[i].value);
  const double seconds = seconds_.value_or(internal::kDistanceSeconds);
  NOUGHTS_RETURN_IF_ERROR(finder_->Find(PointersTo(all), true, seconds, seconds));
  for (size_t i = 0; i < all.size(); ++i)
    analyses[i].plies_to_end = PliesToEnd(positions[i], all[i].range);
  return absl::OkStatus();
}

absl::StatusOr<const internal::ScoreTable*> internal::ScoreTableOf(const Solver& solver,
                                                                   uint64_t demand) {
  return solver.finder_->ScoresFor(demand);
}

}  // namespace noughts
