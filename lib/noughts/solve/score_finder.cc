#include "noughts/solve/score_finder.h"

#include <algorithm>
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
    if (found != openings_.end()) each->Learn(found->second);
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
  if (std::ranges::all_of(positions, &ScoreRange::has_value, &Scored::range))
    return absl::OkStatus();

  // The search gets a part of a sweep's time, unless that is too little for even an easy position.
  constexpr double kLeastSecondsEach = 2e-4;
  const double seconds = HasLists() ? 0 : *SolveSeconds() / 4;
  if (seconds > kLeastSecondsEach * static_cast<double>(positions.size())) {
    NOUGHTS_RETURN_IF_ERROR(WithSearch(seconds, [&](Search& search, Watch& watch) {
      for (size_t i = 0; i < positions.size() && watch.Going(); ++i)
        search.Narrow(positions[i]->position, false, watch, positions[i]->range);
    }));
  }

  std::vector<Position> open;
  for (const Scored* each : positions) {
    if (!each->range.has_value()) open.push_back(each->position);
  }
  if (open.empty()) return absl::OkStatus();
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, SolvedValues(std::move(open)));
  auto next = values.begin();
  for (Scored* each : positions) {
    if (!each->range.has_value()) each->Learn(*next++);
  }
  return absl::OkStatus();
}

// For positions in progress.
absl::StatusOr<std::vector<Outcome>> ScoreFinder::SolvedValues(std::vector<Position> positions) {
  const std::lock_guard lock(mutex_);
  if (!lists_) {
    search_.reset();
    if (!game_.rules().gravity) return SweptValues(std::move(positions));
    NOUGHTS_ASSIGN_OR_RETURN(HashSolution solved, SolveLists(game_, resources_));
    lists_ = std::move(solved.lists);
  }
  std::vector<Outcome> values;
  for (const Position& position : positions)
    values.push_back(lists_->ValueOf(position.ply(), ClassOf(position)));
  return values;
}

// The first sweep that goes back to the openings takes as many of them as add little to its time.
absl::StatusOr<std::vector<Outcome>> ScoreFinder::SweptValues(std::vector<Position> positions) {
  constexpr double kOpeningsPerSecond = 1e5;
  const size_t asked = positions.size();
  int last_ply = -1;
  for (double room = *SolveSeconds() * kOpeningsPerSecond; last_ply < game_.cells(); ++last_ply) {
    if ((room -= MostPositions(game_, {last_ply + 1, last_ply + 1})) < 0) break;
  }
  if (openings_.empty() && std::ranges::min(positions, {}, &Position::ply).ply() <= last_ply) {
    const PositionFilter filter = {true, 0, Outcome::kInProgress, last_ply};
    NOUGHTS_RETURN_IF_ERROR(ForEachPosition(game_, filter, [&](const Position& position) {
      positions.push_back(position);
      return true;
    }));
  }
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Outcome> values, ValuesBySweep(positions, resources_));
  for (size_t i = asked; i < positions.size(); ++i) openings_[ClassOf(positions[i])] = values[i];
  values.resize(asked);
  return values;
}

}  // namespace noughts::internal
