#ifndef NOUGHTS_SOLVE_ORACLE_H_
#define NOUGHTS_SOLVE_ORACLE_H_

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"
#include "noughts/table/table_reader.h"

namespace noughts::internal {

struct MoveValue {
  Cell cell;
  Outcome value = Outcome::kInProgress;
  std::optional<int> plies_to_end = std::nullopt;  // With this move; wins are fast and losses slow.
};

struct Analysis {
  Outcome value = Outcome::kInProgress;
  std::vector<MoveValue> moves;  // Row by row; none once the game is over.

  // Those that keep the value.
  std::vector<Cell> BestMoves() const;

  // Of those, the first of the fastest wins or of the slowest losses, where that is known.
  Cell Choice(Mark mover) const;
};

// Perfect play in one game: from a table, by a search where few cells are empty, or by a sweep.
class Oracle {
 public:
  // InvalidArgument if the table is for another game.
  static absl::StatusOr<Oracle> Create(const Game& game, std::unique_ptr<TableReader> table,
                                       const Resources& resources);

  // One sweep serves them all, so callers ask about many positions at once.
  absl::StatusOr<std::vector<Analysis>> Analyze(std::span<const Position> positions);

  // The same, for the values alone. A finished game's is its outcome.
  absl::StatusOr<std::vector<Outcome>> Values(std::span<const Position> positions);

  const Game& game() const { return game_; }

  // Also gives plies_to_end, in games of up to 16 cells and wherever at most 10 are empty.
  absl::StatusOr<Analysis> AnalyzeOne(const Position& position);

  // Best play to the end, or for as long as that needs no further sweep.
  absl::StatusOr<std::vector<Cell>> BestLine(Position position, Analysis analysis);

 private:
  Oracle(Game game, std::unique_ptr<TableReader> table, Resources resources)
      : game_(std::move(game)), table_(std::move(table)), resources_(std::move(resources)) {}

  bool ShouldSearch(std::span<const Position> positions) const;

  // By the table or a sweep, for positions in progress.
  absl::StatusOr<std::vector<Outcome>> ValuesOf(std::span<const Position> positions);

  Game game_;
  std::unique_ptr<TableReader> table_;
  Resources resources_;
};

// 2 for a win, 1 for a draw and 0 for a loss.
int WorthTo(Mark player, Outcome value);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_ORACLE_H_
