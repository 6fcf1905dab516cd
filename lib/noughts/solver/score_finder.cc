#include "noughts/solver/score_finder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/outcome.h"
#include "noughts/positions/selection.h"
#include "noughts/solve/methods.h"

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
  if (position.is_set_up()) return;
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

const std::optional<ScoreFinder::SolvePlan>& ScoreFinder::Plan() {
  std::call_once(estimated_, [&] {
    // A method takes about a second for this much of the memory that it needs. A sweep has threads,
    // which soon wait for the memory.
    constexpr double kHashBytesPerSecond = 5e7;
    const double sweep_bytes_per_second = 1e8 * std::min(ThreadLimit(resources_), 4);
    // The lists of `hash` answer every later call too, so under gravity they may take this much
    // longer.
    constexpr double kWorthOfLists = 20;
    if (!RequireSolvableSize(game_).ok()) return;
    const SweepContext context(game_, resources_,
                               {.solves = true, .up_to_ply = QueriedPlies(game_)});
    const auto plan = [&](Method method) -> std::optional<SolvePlan> {
      const uint64_t bytes = SolveBytes(method, context);
      if (bytes > MemoryLimit(resources_)) return std::nullopt;
      const double rate = method == Method::kHash ? kHashBytesPerSecond : sweep_bytes_per_second;
      return SolvePlan{method, static_cast<double>(bytes), static_cast<double>(bytes) / rate};
    };
    // Where alpha-beta holds, it settles a position sooner than a sweep does.
    if (CanSweep(game_) && !CanSearchByAlphaBeta(game_)) plan_ = plan(Method::kSweep);
    if (CanSweep(game_) && !game_.rules().gravity) return;
    const std::optional<SolvePlan> by_hash = plan(Method::kHash);
    if (by_hash && (!plan_ || by_hash->seconds < kWorthOfLists * plan_->seconds)) plan_ = by_hash;
  });
  return plan_;
}

bool ScoreFinder::HasLists() {
  const std::lock_guard lock(mutex_);
  return lists_.has_value();
}

bool ScoreFinder::CanGiveAll(std::optional<double> seconds) {
  if (has_whole_table() || HasLists()) return true;
  // Under gravity a sweep always goes back to the start, so a late position costs as much as any.
  const bool each_call = Plan() && Plan()->method == Method::kSweep && game_.rules().gravity;
  return Plan() && Plan()->seconds <= seconds.value_or(each_call ? kSearchSeconds : HUGE_VAL);
}

bool ScoreFinder::CanSolveScores(double seconds) {
  return table_ == nullptr && CanGiveAll(seconds / kSolvesForDistances);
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

void ScoreFinder::LearnFromProof(Scored& scored) const {
  const CheckedProof& checked = proof_->checked();
  if (scored.position == checked.position) scored.Learn(checked.value);
  if (scored.range.has_value()) return;
  const std::optional<Proof::Answer> answer = proof_->LookUp(scored.position);
  if (!answer) return;
  const int least = checked.value == Outcome::kDraw ? 0 : 1;
  Intersect(scored.position,
            answer->prover == scored.position.to_move() ? ScoreRange{least, kMaxCells}
                                                        : ScoreRange{-kMaxCells, -least},
            scored.range);
}

absl::Status ScoreFinder::LookUp(std::span<Scored* const> positions) {
  for (size_t i = 0; proof_ != nullptr && i < positions.size(); ++i) LearnFromProof(*positions[i]);
  if (table_ == nullptr) return absl::OkStatus();
  Progress progress(resources_, "look up", positions.size());
  for (Scored* each : positions) {
    if (!progress.Advance(1)) return progress.status();
    if (each->range.has_value() || each->position.ply() > table_->last_ply() ||
        each->position.is_set_up())
      continue;
    NOUGHTS_ASSIGN_OR_RETURN(const Outcome value, table_->Value(each->position));
    each->Learn(value);
  }
  return absl::OkStatus();
}

absl::StatusOr<const ScoreTable*> ScoreFinder::ScoresFor(uint64_t demand) {
  constexpr uint64_t kBytesForOnePosition = 2048;
  if (game_.cells() > ScoreTable::kMostCells || !RulesOf(game_).Has(kSameGoal)) return nullptr;
  const uint64_t bytes = ScoreTable::Bytes(game_);
  const std::lock_guard lock(mutex_);
  demand_ += demand;
  if (!scores_ && demand_ >= bytes / kBytesForOnePosition && 2 * bytes <= MemoryLimit(resources_)) {
    NOUGHTS_ASSIGN_OR_RETURN(scores_, ScoreTable::Create(game_));
  }
  return scores_ ? &*scores_ : nullptr;
}

absl::Status ScoreFinder::Recall(std::span<Scored* const> positions, bool exact) {
  // A search for a distance costs about as much as this many values from a sweep.
  constexpr uint64_t kValuesForDistance = 16;
  NOUGHTS_RETURN_IF_ERROR(LookUp(positions));
  if (has_whole_table() && !exact) return absl::OkStatus();
  NOUGHTS_ASSIGN_OR_RETURN(const ScoreTable* scores,
                           ScoresFor((exact ? kValuesForDistance : 1) * positions.size()));
  for (size_t i = 0; scores != nullptr && i < positions.size(); ++i) positions[i]->Learn(*scores);
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; !openings_.empty() && i < positions.size(); ++i) {
    const auto found = openings_.find(ClassOf(positions[i]->position));
    if (found != openings_.end() && !positions[i]->position.is_set_up())
      Intersect(positions[i]->position, found->second, positions[i]->range);
  }
  return absl::OkStatus();
}

absl::Status ScoreFinder::Find(std::span<Scored* const> positions, bool exact,
                               std::optional<double> limit, std::optional<double> usual) {
  constexpr double kSecondsToPlan = 0.03;
  constexpr double kLeastSecondsEach = 2e-4;
  std::vector<Scored*> open(positions.begin(), positions.end());
  const auto settled = [&] {
    std::erase_if(open, [&](const Scored* each) { return each->Knows(exact); });
    return open.empty();
  };
  const auto search_for = [&](std::optional<double> seconds, std::span<Scored* const> some) {
    return WithSearch(seconds, [&](Search& search, Watch& watch) {
      for (size_t i = 0; i < some.size() && (i == 0 || watch.Going()); ++i)
        search.Narrow(some[i]->position, exact, watch, some[i]->range);
    });
  };

  // 1. What is at hand.
  if (settled()) return absl::OkStatus();
  NOUGHTS_RETURN_IF_ERROR(Recall(open, exact));
  if (settled()) return absl::OkStatus();

  // Only a search takes a set-up.
  const auto is_set_up = [](const Scored* each) { return each->position.is_set_up(); };
  for (Scored* const& each : open) {
    if (is_set_up(each)) NOUGHTS_RETURN_IF_ERROR(search_for(limit ? limit : usual, {&each, 1}));
  }
  std::erase_if(open, is_set_up);
  if (open.empty()) return absl::OkStatus();

  // 2. A search often settles one position in less time than it takes to plan a solve.
  const bool listed = HasLists();
  if (positions.size() == 1 && !listed) {
    NOUGHTS_RETURN_IF_ERROR(search_for(std::min(kSecondsToPlan, limit.value_or(HUGE_VAL)), open));
    if (settled()) return absl::OkStatus();
  }

  // 3. Where a solve is out of reach, only a search is left.
  const double solve_seconds = listed   ? 0
                               : Plan() ? Plan()->seconds * (exact ? kSolvesForDistances : 1)
                                        : HUGE_VAL;
  if (!Plan() || solve_seconds > limit.value_or(HUGE_VAL) * static_cast<double>(positions.size())) {
    for (Scored* const& each : open)
      NOUGHTS_RETURN_IF_ERROR(search_for(limit ? limit : usual, {&each, 1}));
    return absl::OkStatus();
  }

  // 4. The search gets a part of the solve's time, unless that is too little for easy positions.
  if (solve_seconds / 4 > kLeastSecondsEach * static_cast<double>(open.size()))
    NOUGHTS_RETURN_IF_ERROR(search_for(solve_seconds / 4, open));
  if (settled()) return absl::OkStatus();

  // 5. The solve, which may need the search's memory.
  const std::lock_guard lock(mutex_);
  if (!lists_) search_.reset();
  return Plan()->method == Method::kHash ? LearnFromLists(open) : LearnFromSweep(open, exact);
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
  // Under gravity, listing a position takes a search, and few are images of each other.
  const double bytes_for_each = game_.rules().gravity ? 1e4 : 500;
  std::vector<Position> asked;
  for (const Scored* each : positions) asked.push_back(each->position);
  int last_ply = -1;
  for (double room = Plan()->bytes / bytes_for_each; last_ply < game_.cells(); ++last_ply) {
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
