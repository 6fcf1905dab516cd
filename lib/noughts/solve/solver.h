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
namespace internal {
class ScoreFinder;
struct SolverAccess;
}  // namespace internal

// A value is the outcome under perfect play: kXWins, kOWins or kDraw. Only a solver from
// Solver::WithTimeLimit gives kInProgress, for a value that it has not found in time.
struct MoveValue {
  Cell cell;
  Outcome value = Outcome::kInProgress;
  // With this move; wins are fast and losses slow.
  std::optional<int> plies_to_end = std::nullopt;
};

struct Analysis {
  Outcome value = Outcome::kInProgress;
  std::vector<MoveValue> moves;  // In the order of LegalMoves; none once the game is over.
  std::optional<int> plies_to_end = std::nullopt;

  // Whether it has the value of the position and of every move.
  bool settled() const;

  // Those that keep the value; none unless it is settled.
  std::vector<Cell> BestMoves() const;
};

// Perfect play in one game. Threads may share a solver, and its copies share what it has found.
//
// Each call gives InvalidArgument for a position of another game. Where the game is too large to
// solve whole, each position is searched for up to 60 s, and one that this does not settle is
// DeadlineExceeded.
class Solver {
 public:
  // It searches, or solves the game if that is quicker.
  explicit Solver(Game game, Resources resources = {});

  // It looks values up in a table that Solve has saved, and goes on as above where an opening book
  // ends. A cut, damaged, foreign or newer file is refused by name.
  static absl::StatusOr<Solver> Open(const std::string& path, Resources resources = {});

  // A copy that takes about that long for each position at most, or by default as long as this one.
  // It gives what it has found by then, with kInProgress for the rest.
  Solver WithTimeLimit(std::optional<double> seconds = std::nullopt) const;

  const Game& game() const;

  // A finished game's value is its outcome.
  absl::StatusOr<Outcome> Value(const Position& position) const;

  // Also gives plies_to_end, wherever it finds that in time.
  absl::StatusOr<Analysis> Analyze(const Position& position) const;

  // Without a table, each call may cost a sweep, so ask about many positions at once. These give
  // no plies_to_end.
  absl::StatusOr<std::vector<Outcome>> Values(std::span<const Position> positions) const;
  absl::StatusOr<std::vector<Analysis>> AnalyzeAll(std::span<const Position> positions) const;

  // Best play from a position and its analysis, with the fastest win and the slowest loss wherever
  // they are found in time. It goes to the end, or as far as the time allows.
  absl::StatusOr<std::vector<Cell>> BestLine(Position position, const Analysis& analysis) const;

 private:
  friend struct internal::SolverAccess;

  explicit Solver(std::shared_ptr<internal::ScoreFinder> finder);

  std::shared_ptr<internal::ScoreFinder> finder_;
  std::optional<double> seconds_;
  bool gives_unsettled_ = false;
};

}  // namespace noughts

#endif  // NOUGHTS_SOLVE_SOLVER_H_
