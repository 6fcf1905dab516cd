#include "noughts/solve/oracle.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"
#include "noughts/search/endgame.h"
#include "noughts/solve/back_sweep.h"

namespace noughts::internal {
namespace {

int EmptyCellsOf(const Position& position) { return position.game().cells() - position.ply(); }

bool HasDepths(const Position& position) {
  constexpr int kMostEmptyForDepths = 10;
  return position.game().cells() <= Endgame::kMaxEmpty ||
         EmptyCellsOf(position) <= kMostEmptyForDepths;
}

Analysis Searched(const Position& position, bool depths) {
  Analysis analysis;
  Endgame endgame(position);
  for (const Cell cell : position.LegalMoves()) {
    const int score = endgame.Score(static_cast<int>(analysis.moves.size()), depths);
    const Mark winner = score > 0 ? position.to_move() : Opponent(position.to_move());
    MoveValue& move =
        analysis.moves.emplace_back(MoveValue{cell, score == 0 ? Outcome::kDraw : WinFor(winner)});
    if (depths) move.plies_to_end = EmptyCellsOf(position) - (score == 0 ? 0 : std::abs(score) - 1);
  }
  return analysis;
}

void SetValue(const Position& position, Analysis& analysis) {
  const auto worth = [&](const MoveValue& move) { return WorthTo(position.to_move(), move.value); };
  analysis.value = analysis.moves.empty() ? position.outcome()
                                          : std::ranges::max(analysis.moves, {}, worth).value;
}

}  // namespace

int WorthTo(Mark player, Outcome value) {
  return value == WinFor(player) ? 2 : value == Outcome::kDraw ? 1 : 0;
}

std::vector<Cell> Analysis::BestMoves() const {
  std::vector<Cell> cells;
  for (const MoveValue& move : moves) {
    if (move.value == value) cells.push_back(move.cell);
  }
  return cells;
}

Cell Analysis::Choice(Mark mover) const {
  return std::ranges::max(moves, {},
                          [&](const MoveValue& move) {
                            const int worth = WorthTo(mover, move.value);
                            return std::pair(worth, (1 - worth) * move.plies_to_end.value_or(0));
                          })
      .cell;
}

absl::StatusOr<Oracle> Oracle::Create(const Game& game, std::unique_ptr<TableReader> table,
                                      const Resources& resources) {
  if (table != nullptr && table->game() != game) {
    return absl::InvalidArgumentError(
        absl::StrCat(table->path(), ": the table is for another game: ", table->game().ToString(),
                     ", and not ", game.ToString()));
  }
  return Oracle(game, std::move(table), resources);
}

absl::StatusOr<std::vector<Outcome>> Oracle::ValuesOf(std::span<const Position> positions) {
  std::vector<Outcome> values;
  if (table_ != nullptr || positions.empty()) {
    Progress progress(resources_, "look up", positions.size());
    for (const Position& position : positions) {
      if (!progress.Advance(1)) return progress.status();
      NOUGHTS_ASSIGN_OR_RETURN(values.emplace_back(), table_->Value(position));
    }
    return values;
  }
  if (const absl::Status fits = RequireSolvable(game_, resources_); !fits.ok()) {
    return absl::Status(fits.code(),
                        absl::StrCat("a position with more than ", Endgame::kMaxEmpty,
                                     " empty cells is out of reach: ", fits.message()));
  }
  SweepContext context(game_, resources_);
  const int first_ply = std::ranges::min(positions, {}, &Position::ply).ply();
  NOUGHTS_ASSIGN_OR_RETURN(BackSweepResult result,
                           SweepBack(context, {first_ply, game_.cells(), positions}));
  return std::move(result.values);
}

bool Oracle::ShouldSearch(std::span<const Position> positions) const {
  // A sweep of a small game takes less time than a few dozen searches.
  constexpr int kSmallGame = 20;
  constexpr size_t kMostSearches = 32;
  const auto far = [](const Position& position) {
    return position.outcome() == Outcome::kInProgress &&
           EmptyCellsOf(position) > Endgame::kMaxEmpty;
  };
  return table_ == nullptr && std::ranges::none_of(positions, far) &&
         (game_.cells() > kSmallGame || positions.size() <= kMostSearches);
}

absl::StatusOr<std::vector<Outcome>> Oracle::Values(std::span<const Position> positions) {
  std::vector<Outcome> values;
  if (ShouldSearch(positions)) {
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses, Analyze(positions));
    for (const Analysis& analysis : analyses) values.push_back(analysis.value);
    return values;
  }
  std::vector<Position> open;
  for (const Position& position : positions) {
    if (values.emplace_back(position.outcome()) == Outcome::kInProgress) open.push_back(position);
  }
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> found, ValuesOf(open));
  auto next = found.begin();
  for (Outcome& value : values) {
    if (value == Outcome::kInProgress) value = *next++;
  }
  return values;
}

absl::StatusOr<std::vector<Analysis>> Oracle::Analyze(std::span<const Position> positions) {
  const bool search = ShouldSearch(positions);
  Progress progress(resources_, "search", positions.size());
  std::vector<Analysis> analyses(positions.size());
  std::vector<Position> children;
  for (size_t i = 0; i < positions.size(); ++i) {
    if (positions[i].outcome() != Outcome::kInProgress) continue;
    if (search) {
      if (!progress.Advance(1)) return progress.status();
      analyses[i] = Searched(positions[i], false);
      continue;
    }
    for (const Cell cell : positions[i].LegalMoves()) {
      NOUGHTS_ASSIGN_OR_RETURN(Position child, positions[i].Play(cell));
      analyses[i].moves.push_back({cell, child.outcome()});
      if (child.outcome() == Outcome::kInProgress) children.push_back(std::move(child));
    }
  }
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Outcome> values, ValuesOf(children));
  auto value = values.begin();
  for (size_t i = 0; i < positions.size(); ++i) {
    for (MoveValue& move : analyses[i].moves) {
      if (move.value == Outcome::kInProgress) move.value = *value++;
    }
    SetValue(positions[i], analyses[i]);
  }
  return analyses;
}

absl::StatusOr<Analysis> Oracle::AnalyzeOne(const Position& position) {
  if (position.outcome() == Outcome::kInProgress && HasDepths(position)) {
    Analysis analysis = Searched(position, true);
    SetValue(position, analysis);
    return analysis;
  }
  NOUGHTS_ASSIGN_OR_RETURN(std::vector<Analysis> analyses, Analyze({&position, 1}));
  return std::move(analyses.front());
}

absl::StatusOr<std::vector<Cell>> Oracle::BestLine(Position position, Analysis analysis) {
  // Such a sweep takes a moment.
  constexpr int kQuickGame = 20;
  std::vector<Cell> line;
  while (!analysis.moves.empty()) {
    line.push_back(analysis.Choice(position.to_move()));
    NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(line.back()));
    if (table_ == nullptr && game_.cells() > kQuickGame &&
        EmptyCellsOf(position) > Endgame::kMaxEmpty)
      break;
    if (table_ == nullptr || HasDepths(position) || position.outcome() != Outcome::kInProgress) {
      NOUGHTS_ASSIGN_OR_RETURN(analysis, AnalyzeOne(position));
      continue;
    }
    // Each lookup reads a piece, and the first move that keeps the value will do.
    for (const Cell cell : position.LegalMoves()) {
      NOUGHTS_ASSIGN_OR_RETURN(const Position child, position.Play(cell));
      analysis.moves = {{cell, child.outcome()}};
      if (child.outcome() == Outcome::kInProgress) {
        NOUGHTS_ASSIGN_OR_RETURN(analysis.moves[0].value, table_->Value(child));
      }
      if (analysis.moves[0].value == analysis.value) break;
    }
  }
  return line;
}

}  // namespace noughts::internal
