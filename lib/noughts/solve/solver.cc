#include "noughts/solve/solver.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <utility>

#include <iterator>
#include "absl/strings/str_cat.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/search/endgame.h"
#include "noughts/solve/best_move.h"
#include "noughts/solve/hash_solve.h"
#include "noughts/solve/methods.h"
#include "noughts/solve/sweep_solve.h"
#include "noughts/table/table_reader.h"

namespace noughts {
namespace {

using internal::BestMove;
using internal::Endgame;

// A game of up to this many cells is solved in a moment.
constexpr int kQuickGameCells = 20;

int EmptyCellsOf(const Position& position) { return position.game().cells() - position.ply(); }

bool IsInProgress(const Position& position) { return position.outcome() == Outcome::kInProgress; }

bool IsBeyondSearch(const Position& position) {
  return IsInProgress(position) && EmptyCellsOf(position) > Endgame::MostEmpty(position.game());
}

bool HasDistances(const Position& position) {
  constexpr int kMostCells = 16;
  constexpr int kMostEmpty = 10;
  return position.game().cells() <= kMostCells || EmptyCellsOf(position) <= kMostEmpty;
}

// For a position in progress.
Analysis Searched(const Position& position, bool distances) {
  const Mark mover = position.to_move();
  Analysis analysis;
  Endgame endgame(position);
  for (const Cell cell : position.LegalMoves()) {
    const int score = endgame.Score(cell, distances);
    const Outcome win = internal::WinFor(score > 0 ? mover : internal::Opponent(mover));
    MoveValue& move =
        analysis.moves.emplace_back(MoveValue{cell, score == 0 ? Outcome::kDraw : win});
    if (distances)
      move.plies_to_end = EmptyCellsOf(position) - (score == 0 ? 0 : std::abs(score) - 1);
  }
  analysis.value = BestMove(analysis.moves, mover).value;
  return analysis;
}

}  // namespace

// Chooses where values come from, and keeps what lasts from one call to the next.
class Solver::State {
 public:
  State(Game game, std::unique_ptr<internal::TableReader> table, Resources resources)
      : game_(std::move(game)), table_(std::move(table)), resources_(std::move(resources)) {}

  const Game& game() const { return game_; }
  const Resources& resources() const { return resources_; }

  absl::Status RequireOwn(std::span<const Position> positions) const {
    for (const Position& position : positions) {
      if (position.game() == game_) continue;
      return internal::RequireSameGame(
          table_ != nullptr ? table_->path() + ": the table" : "the solver", game_,
          position.game());
    }
    return absl::OkStatus();
  }

  // Whether every value is at hand.
  bool LooksUp() {
    const std::lock_guard lock(mutex_);
    return table_ != nullptr || lists_.has_value();
  }

  bool ShouldSearch(std::span<const Position> positions) {
    // Solving a small game takes less time than a few dozen searches.
    constexpr size_t kMostSearches = 32;
    return !LooksUp() && std::ranges::none_of(positions, IsBeyondSearch) &&
           (game_.cells() > kQuickGameCells || positions.size() <= kMostSearches);
  }

  // Without a search, for positions in progress.
  absl::StatusOr<std::vector<Outcome>> SolvedValues(std::span<const Position> positions) {
    std::vector<Outcome> values;
    if (table_ != nullptr || positions.empty()) {
      internal::Progress progress(resources_, "look up", positions.size());
      for (const Position& position : positions) {
        if (!progress.Advance(1)) return progress.status();
        NOUGHTS_ASSIGN_OR_RETURN(values.emplace_back(), table_->Value(position));
      }
      return values;
    }

    // Threads take turns, as each solve may use all the memory.
    const std::lock_guard lock(mutex_);
    if (!lists_) {
      NOUGHTS_RETURN_IF_ERROR(RequireWithinReach());
      if (internal::CanSweep(game_)) return internal::ValuesBySweep(positions, resources_);
      NOUGHTS_ASSIGN_OR_RETURN(internal::HashSolution solved,
                               internal::SolveLists(game_, resources_));
      lists_ = std::move(solved.lists);
    }
    const auto& symmetries = internal::SymmetriesOf<internal::Bitboard<1>>(game_);
    for (const Position& position : positions) {
      const auto stones = internal::Access::StonesOf<internal::Bitboard<1>>(position);
      values.push_back(lists_->ValueOf(position.ply(), symmetries.Canonical(stones)));
    }
    return values;
  }

 private:
  absl::Status RequireWithinReach() const {
    absl::Status fits = internal::RequireSolvable(game_, resources_);
    if (fits.ok()) return fits;
    return {fits.code(), absl::StrCat("a position with more than ", Endgame::MostEmpty(game_),
                                      " empty cells is out of reach: ", fits.message())};
  }

  const Game game_;
  const std::unique_ptr<internal::TableReader> table_;
  const Resources resources_;
  std::mutex mutex_;
  std::optional<internal::PositionLists> lists_;
};

std::vector<Cell> Analysis::BestMoves() const {
  std::vector<Cell> cells;
  for (const MoveValue& move : moves) {
    if (move.value == value) cells.push_back(move.cell);
  }
  return cells;
}

Solver::Solver(std::shared_ptr<State> state) : state_(std::move(state)) {}

Solver::Solver(Game game, Resources resources)
    : Solver(std::make_shared<State>(std::move(game), nullptr, std::move(resources))) {}

absl::StatusOr<Solver> Solver::Open(const std::string& path, Resources resources) {
  NOUGHTS_ASSIGN_OR_RETURN(auto table, internal::TableReader::Open(path));
  Game game = table->game();
  return Solver(std::make_shared<State>(std::move(game), std::move(table), std::move(resources)));
}

const Game& Solver::game() const { return state_->game(); }

absl::StatusOr<Outcome> Solver::Value(const Position& position) const {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, Values({&position, 1}));
  return values.front();
}

absl::StatusOr<std::vector<Outcome>> Solver::Values(std::span<const Position> positions) const {
  NOUGHTS_RETURN_IF_ERROR(state_->RequireOwn(positions));
  std::vector<Outcome> values;
  if (state_->ShouldSearch(positions)) {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, AnalyzeAll(positions));
    for (const Analysis& analysis : analyses) values.push_back(analysis.value);
    return values;
  }
  std::vector<Position> open;
  std::ranges::copy_if(positions, std::back_inserter(open), IsInProgress);
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> found, state_->SolvedValues(open));
  auto next = found.begin();
  for (const Position& position : positions)
    values.push_back(IsInProgress(position) ? *next++ : position.outcome());
  return values;
}

absl::StatusOr<std::vector<Analysis>> Solver::AnalyzeAll(
    std::span<const Position> positions) const {
  NOUGHTS_RETURN_IF_ERROR(state_->RequireOwn(positions));
  const bool search = state_->ShouldSearch(positions);
  internal::Progress progress(state_->resources(), "search", positions.size());
  std::vector<Analysis> analyses;
  std::vector<Position> children;
  for (const Position& position : positions) {
    if (search && IsInProgress(position)) {
      if (!progress.Advance(1)) return progress.status();
      analyses.push_back(Searched(position, false));
      continue;
    }
    Analysis& analysis = analyses.emplace_back(Analysis{position.outcome(), {}});
    for (const Cell cell : position.LegalMoves()) {
      NOUGHTS_ASSIGN_OR_RETURN(Position child, position.Play(cell));
      analysis.moves.push_back({cell, child.outcome()});
      if (IsInProgress(child)) children.push_back(std::move(child));
    }
  }

  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, state_->SolvedValues(children));
  auto next = values.begin();
  for (size_t i = 0; i < positions.size(); ++i) {
    if (analyses[i].value != Outcome::kInProgress) continue;
    for (MoveValue& move : analyses[i].moves) {
      if (move.value == Outcome::kInProgress) move.value = *next++;
    }
    analyses[i].value = BestMove(analyses[i].moves, positions[i].to_move()).value;
  }
  return analyses;
}

absl::StatusOr<Analysis> Solver::Analyze(const Position& position) const {
  NOUGHTS_RETURN_IF_ERROR(state_->RequireOwn({&position, 1}));
  if (IsInProgress(position) && HasDistances(position)) return Searched(position, true);
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Analysis> analyses, AnalyzeAll({&position, 1}));
  return std::move(analyses.front());
}

absl::StatusOr<std::vector<Cell>> Solver::BestLine(Position position,
                                                   const Analysis& analysis) const {
  // Each lookup may read a piece of a table, and the first move that keeps the value will do.
  const auto first_to_keep_value = [&]() -> absl::StatusOr<Cell> {
    for (const Cell cell : position.LegalMoves()) {
      NOUGHTS_ASSIGN_OR_RETURN(const Position child, position.Play(cell));
      NOUGHTS_ASSIGN_OR_RETURN(const Outcome value, Value(child));
      if (value == analysis.value) return cell;
    }
    return absl::InvalidArgumentError("the analysis is not that of the position");
  };

  std::vector<Cell> line;
  while (IsInProgress(position)) {
    if (line.empty() && !analysis.moves.empty()) {
      line.push_back(BestMove(analysis.moves, position.to_move()).cell);
    } else if (state_->LooksUp() && !HasDistances(position)) {
      NOUGHTS_ASSIGN_OR_RETURN(line.emplace_back(), first_to_keep_value());
    } else if (game().cells() > kQuickGameCells && IsBeyondSearch(position)) {
      break;
    } else {
      NOUGHTS_ASSIGN_OR_RETURN(const Analysis next, Analyze(position));
      line.push_back(BestMove(next.moves, position.to_move()).cell);
    }
    NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(line.back()));
  }
  return line;
}

}  // namespace noughts
