#ifndef NOUGHTS_SOLVE_SOLVER_ACCESS_H_
#define NOUGHTS_SOLVE_SOLVER_ACCESS_H_

// What the commands ask of a Solver beyond its public interface.

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/random.h"
#include "noughts/solve/score_table.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

struct ChosenMove {
  Cell cell;
  Outcome value;  // After the move, or kInProgress if that is not known.
  std::optional<int> plies_to_end;
};

struct SolverAccess {
  // For `prove`: the value, and with `distance` plies_to_end, but no moves. It takes the table's
  // word if there is one, and otherwise searches and never sweeps. It has no time limit by default.
  static absl::StatusOr<Analysis> Prove(const Solver& solver, const Position& position,
                                        bool distance);

  // As Solver::BestLine. `random`, if it is not null, chooses among equal moves.
  static absl::StatusOr<std::vector<Cell>> BestLine(const Solver& solver, const Position& position,
                                                    const Analysis& analysis, Random* random);

  // For `play`: the best move that the time allows, which is 5 s by default. If the value is not
  // found, it is a likely move that the search cannot refute.
  static absl::StatusOr<ChosenMove> ChooseMove(const Solver& solver, const Position& position,
                                               Random* random);

  // Whether a batch of positions costs at most one solve, and not a search for each.
  static bool CanGiveAll(const Solver& solver);

  // As ScoreFinder::ScoresFor. The table lasts as long as the solver.
  static absl::StatusOr<const ScoreTable*> ScoresFor(const Solver& solver, uint64_t demand);

  // Adds each position's own plies_to_end to its settled analysis, if that is found in time.
  static absl::Status AddDistances(const Solver& solver, std::span<const Position> positions,
                                   std::span<Analysis> analyses);

  // The solver with the time limit that ChooseMove has.
  static Solver ForPlay(const Solver& solver);
};

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_SOLVER_ACCESS_H_
