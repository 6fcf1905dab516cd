#include "noughts/crosscheck/builtin/verify.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "noughts/base/machine.h"
#include "noughts/base/parallel.h"
#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/census.h"
#include "noughts/crosscheck/boards/supply.h"
#include "noughts/crosscheck/builtin/judge.h"

namespace noughts::internal {
namespace {

// The census is of games that X starts. The others are its mirror image, and the two share the
// boards with equal counts and no line.
Tally ReachableBoards(const Census& census, Starter first) {
  Tally boards = census.totals.positions;
  if (first == Starter::kX) return boards;
  Tally mirror = boards;
  std::swap(mirror.x_wins, mirror.o_wins);
  if (first == Starter::kO) return mirror;
  boards += mirror;
  for (size_t ply = 0; ply < census.plies.size(); ply += 2) {
    boards.in_progress -= census.plies[ply].positions.in_progress;
    boards.draws -= census.plies[ply].positions.draws;
  }
  return boards;
}

}  // namespace

bool Verification::AgreesWithCensus() const {
  return !census || std::ranges::all_of(checkers, [&](const CheckerTotals& checker) {
    return checker.reachable == census;
  });
}

absl::StatusOr<Verification> Verify(const Game& game, std::span<const Checker> checkers,
                                    const VerifyOptions& options, const Resources& resources) {
  Verification result;
  result.game = game;
  result.options = options;
  result.exhaustive = IsExhaustive(game, options);
  NOUGHTS_ASSIGN_OR_RETURN(const Supply supply, SupplyFor(game, options));
  uint64_t boards = 0;
  // Under gravity a census does not say how many boards both starters reach.
  if (result.exhaustive && !(game.rules().gravity && options.first == Starter::kEither)) {
    NOUGHTS_ASSIGN_OR_RETURN(const Census census, TakeCensus(game, {}, resources));
    result.census = ReachableBoards(census, options.first);
    boards = options.domain == Domain::kAll ? std::llround(std::pow(3, game.cells()))
                                            : result.census->total();
  }

  // Progress goes by boards where their number is known, and otherwise by tasks.
  Progress progress(resources, "verify", result.exhaustive ? boards : supply.tasks);
  const int threads = static_cast<int>(std::min<uint64_t>(ThreadLimit(resources), supply.tasks));
  std::deque<Judge> judges;
  for (int i = 0; i < threads; ++i) {
    judges.emplace_back(game, checkers, [&](size_t checked) {
      return progress.Advance(result.exhaustive ? checked : 0);
    });
  }
  ParallelFor(threads, supply.tasks, [&](int worker, size_t task) {
    return supply.produce(task, judges[worker].collector()) &&
           (result.exhaustive || progress.Advance(1));
  });
  NOUGHTS_RETURN_IF_ERROR(progress.status());
  for (int i = 1; i < threads; ++i) judges.front().Absorb(judges[i]);
  judges.front().Conclude(result);
  return result;
}

}  // namespace noughts::internal
