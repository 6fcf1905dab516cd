#include "noughts/solve/score_finder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/selection.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/solve/hash_solve.h"
#include "noughts/solve/methods.h"
#include "noughts/solve/sweep_solve.h"

namespace noughts::internal {
namespace {

constexpr double kSolvesForDistances = 4;

SmallStones ClassOf(const Position& position) {
  return SymmetriesOf<Bitboard<1>>(position.game())
      .Canonical(Access::StonesOf<Bitboard<1>>(position));
}

}  // namespace

void Scored::Learn(Outcome known, std::optional<int> plies, int before) {
  if (known == Outcome::kInProgress || range.exact()) return;
  const int sign = WorthTo(position.to_move(), known) - 1;
  const int near = plies ? position.game().cells() - position.ply() + before - *plies + 1 : 1;
  const int far = plies ? near : kMaxCells;
  Intersect(position, {std::min(sign * near, sign * far), std::max(sign * near, sign * far)},
            range);
}

void Scored::Learn(const ScoreTable& table) {
  if (const std::optional<int> score = table.ScoreOf(Access::StonesOf<Bitboard<1>>(position)))
    Intersect(position, {*score, *score}, range);
}

absl::Status ScoreFinder::RequireOwn(std::span<const Position> positions) const {
  for (const Position& position : positions) {
    if (position.game() == game_) continue;
    return RequireSameGame(table_ != nullptr ? table_->path() + ": the table" : "the solver", game_,
                           position.game());
  }
  return absl::OkStatus();
}

std::optional<double> ScoreFinder::SolveSeconds() {
  std::call_once(estimated_, [&] {
    // Both methods take about a second for this much of the memory that they need.
    constexpr double kBytesPerSecond = 5e7;
    if (const absl::StatusOr<uint64_t> bytes = SolvableBytes(game_, resources_); bytes.ok())
      solve_seconds_ = static_cast<double>(*bytes) / kBytesPerSecond;
  });
  return solve_seconds_;
}

bool ScoreFinder::HasLists() {
  const std::lock_guard lock(mutex_);
  return lists_.has_value();
}

bool ScoreFinder::CanGiveAll(std::optional<double> seconds) {
  if (has_whole_table() || HasLists()) return true;
  const std::optional<double> needed = SolveSeconds();
  return needed && *needed <= seconds.value_or(*needed);
}

absl::Status ScoreFinder::WithSearch(std::optional<double> seconds,
                                     absl::FunctionRef<void(Search&, Watch&)> use) {
  const std::lock_guard lock(mutex_);
  if (!search_) {
    NOUGHTS_ASSIGN_OR_RETURN(search_, Search::Create(game_, resources_));
  }
  Progress progress(resources_, "search", 0);
  Watch watch(progress, seconds);
  use(*search_, watch);
  return watch.status();
}

absl::Status ScoreFinder::LookUp(std::span<Scored* const> positions) {
  if (table_ == nullptr) return absl::OkStatus();
  Progress progress(resources_, "look up", positions.size());
  for (Scored* each : positions) {
    if (!progress.Advance(1)) return progress.status();
    if (each->range.has_value() || each->position.ply() > table_->last_ply()) continue;
    NOUGHTS_ASSIGN_OR_RETURN(const Outcome value, table_->Value(each->position));
    each->Learn(value);
  }
  return absl::OkStatus();
}

absl::StatusOr<const ScoreTable*> ScoreFinder::ScoresFor(uint64_t demand) {
  constexpr uint64_t kBytesForOnePosition = 2048;
  if (game_.cells() > ScoreTable::kMostCells) return nullptr;
  const uint64_t bytes = ScoreTable::Bytes(game_);
  const std::lock_guard lock(mutex_);
  demand_ += demand;
  if (!scores_ && demand_ >= bytes / kBytesForOnePosition && 2 * bytes <= MemoryLimit(resources_)) {
    NOUGHTS_ASSIGN_OR_RETURN(scores_, ScoreTable::Create(game_));
  }
  return scores_ ? &*scores_ : nullptr;
}

void ScoreFinder::LookUpOpenings(std::span<Scored* const> positions) {
  const std::lock_guard lock(mutex_);
  if (openings_.empty()) return;
  for (Scored* each : positions) {
    const auto found = openings_.find(ClassOf(each->position));
    if (found != openings_.end()) Intersect(each->position, found->second, each->range);
  }
}

absl::Status ScoreFinder::FindValues(std::span<Scored* const> positions) {
  NOUGHTS_RETURN_IF_ERROR(LookUp(positions));
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* scores,
                           has_whole_table() ? nullptr : ScoresFor(positions.size()));
  if (scores != nullptr) {
    for (Scored* each : positions) each->Learn(*scores);
  }
  LookUpOpenings(positions);
  return SearchThenSolve(positions, false);
}

absl::Status ScoreFinder::FindDistances(std::span<Scored* const> positions,
                                        std::optional<double> seconds) {
  // A search for a distance costs about as much as this many values from a sweep.
  constexpr uint64_t kDemand = 16;
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* scores, ScoresFor(kDemand * positions.size()));
  if (scores != nullptr) {
    for (Scored* each : positions) each->Learn(*scores);
  }
  LookUpOpenings(positions);
  const double each_seconds = seconds.value_or(kDistanceSeconds);
  const double all_seconds = each_seconds * static_cast<double>(positions.size());
  if (HasLists() || SolveSeconds().value_or(HUGE_VAL) * kSolvesForDistances <= all_seconds)
    return SearchThenSolve(positions, true);
  for (Scored* each : positions) {
    if (each->range.exact()) continue;
    NOUGHTS_RETURN_IF_ERROR(WithSearch(each_seconds, [&](Search& search, Watch& watch) {
      search.Narrow(each->position, true, watch, each->range);
    }));
  }
  return absl::OkStatus();
}

// The search gets a part of a solve's time, unless that is too little for even an easy position.
absl::Status ScoreFinder::SearchThenSolve(std::span<Scored* const> positions, bool exact) {
  constexpr double kLeastSecondsEach = 2e-4;
  std::vector<Scored*> open(positions.begin(), positions.end());
  const auto any_open = [&] {
    std::erase_if(open, [&](const Scored* each) { return each->Knows(exact); });
    return !open.empty();
  };
  if (!any_open()) return absl::OkStatus();
  const double seconds =
      HasLists() ? 0 : SolveSeconds().value_or(0) * (exact ? kSolvesForDistances : 1) / 4;
  if (seconds > kLeastSecondsEach * static_cast<double>(open.size())) {
    NOUGHTS_RETURN_IF_ERROR(WithSearch(seconds, [&](Search& search, Watch& watch) {
      for (size_t i = 0; i < open.size() && watch.Going(); ++i)
        search.Narrow(open[i]->position, exact, watch, open[i]->range);
    }));
  }
  if (!any_open()) return absl::OkStatus();
  const std::lock_guard lock(mutex_);
  if (!lists_) search_.reset();
  return game_.rules().gravity ? LearnFromLists(open) : LearnFromSweep(open, exact);
}

absl::Status ScoreFinder::LearnFromLists(std::span<Scored* const> positions) {
  if (!lists_) {
    NOUGHTS_ASSIGN_OR_RETURN(HashSolution solved, SolveLists(game_, resources_));
    lists_ = std::move(solved.lists);
  }
  for (Scored* each : positions) {
    const int score = lists_->ScoreOf(each->position.ply(), ClassOf(each->position));
    Intersect(each->position, {score, score}, each->range);
  }
  return absl::OkStatus();
}

// The first sweep that goes back to the openings takes as many of them as add little to its time.
absl::Status ScoreFinder::LearnFromSweep(std::span<Scored* const> positions, bool exact) {
  constexpr double kOpeningsPerSecond = 1e5;
  std::vector<Position> asked;
  for (const Scored* each : positions) asked.push_back(each->position);
  int last_ply = -1;
  for (double room = SolveSeconds().value_or(0) * kOpeningsPerSecond; last_ply < game_.cells();
       ++last_ply) {
    room -= MostPositions(game_, {last_ply + 1, last_ply + 1});
    if (room < 0) break;
  }
  if ((openings_.empty() || exact) &&
      std::ranges::min(asked, {}, &Position::ply).ply() <= last_ply) {
    const PositionFilter filter = {true, 0, Outcome::kInProgress, last_ply};
    NOUGHTS_RETURN_IF_ERROR(ForEachPosition(game_, filter, [&](const Position& position) {
      asked.push_back(position);
      return true;
    }));
  }
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses,
                           AnalyzeBySweep(asked, exact, resources_));
  for (size_t i = 0; i < asked.size(); ++i) {
    Scored opening(asked[i]);
    Scored& scored = i < positions.size() ? *positions[i] : opening;
    scored.Learn(analyses[i].value, analyses[i].plies_to_end);
    if (i >= positions.size()) openings_[ClassOf(asked[i])] = scored.range;
  }
  return absl::OkStatus();
}

}  // namespace noughts::internal
