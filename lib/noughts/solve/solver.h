#ifndef NOUGHTS_SOLVE_SOLVER_H_
#define NOUGHTS_SOLVE_SOLVER_H_

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/game.h"
#include "noughts/engine/position.h"

namespace noughts {

// A value is the outcome under perfect play: kXWins, kOWins or kDraw.
struct MoveValue {
  Cell cell;
  Outcome value = Outcome::kInProgress;
  // With this move; wins are fast and losses slow.
  std::optional<int> plies_to_end = std::nullopt;
};

struct Analysis {
  Outcome value = Outcome::kInProgress;
  std::vector<MoveValue> moves;  // In the order of LegalMoves; none once the game is over.

  // Those that keep the value.
  std::vector<Cell> BestMoves() const;
};

// Perfect play in one game. Threads may share a solver, and its copies share what it has found.
//
// Each call gives InvalidArgument for a position of another game, and OutOfRange or
// ResourceExhausted, with what it would take, for one that is out of reach.
class Solver {
 public:
  // It searches where few cells are empty, and otherwise solves the game as far as it must.
  explicit Solver(Game game, Resources resources = {});

  // It looks values up in a table that Solve has saved. A cut, damaged, foreign or newer file is
  // refused by name.
  static absl::StatusOr<Solver> Open(const std::string& path, Resources resources = {});

  const Game& game() const;

  // A finished game's value is its outcome.
  absl::StatusOr<Outcome> Value(const Position& position) const;

  // Also gives plies_to_end, in games of up to 16 cells and wherever at most 10 are empty.
  absl::StatusOr<Analysis> Analyze(const Position& position) const;

  // Without a table, each call may cost a sweep, so ask about many positions at once. These give
  // no plies_to_end.
  absl::StatusOr<std::vector<Outcome>> Values(std::span<const Position> positions) const;
  absl::StatusOr<std::vector<Analysis>> AnalyzeAll(std::span<const Position> positions) const;

  // Best play from a position and its analysis: to the end, or for as long as that needs no
  // further sweep.
  absl::StatusOr<std::vector<Cell>> BestLine(Position position, const Analysis& analysis) const;

 private:
  class State;

  explicit Solver(std::shared_ptr<State> state);

  std::shared_ptr<State> state_;
};

}  // namespace noughts

#endif  // NOUGHTS_SOLVE_SOLVER_H_
