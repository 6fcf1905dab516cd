#include "noughts/solve/solve.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/engine/game_rules.h"
#include "noughts/solve/methods.h"

namespace noughts {
namespace internal {
namespace {

// Adds to the sweep's solution what only `hash` finds. Internal, naming the place, if they differ.
absl::Status MergeSolution(const Solution& by_hash, Solution& solution) {
  NOUGHTS_RETURN_IF_ERROR(MergeCensus(by_hash.census, solution.census));
  const auto differ = [&](const std::string& where) {
    return absl::InternalError(
        absl::StrCat("sweep and hash disagree on ", solution.census.game.ToString(), " ", where));
  };
  if (solution.plies != by_hash.plies) {
    return differ(absl::StrCat("at ply ", std::ranges::mismatch(solution.plies, by_hash.plies).in1 -
                                              solution.plies.begin()));
  }
  if (!std::ranges::equal(solution.start.moves, by_hash.start.moves, {}, &MoveValue::value,
                          &MoveValue::value))
    return differ("in the values of the first moves");
  if (solution.distances != by_hash.distances ||
      solution.wins_by_distance != by_hash.wins_by_distance ||
      !std::ranges::equal(solution.start.moves, by_hash.start.moves, {}, &MoveValue::plies_to_end,
                          &MoveValue::plies_to_end))
    return differ("in the distances");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Method>> ResolveSolveMethods(const Game& game,
                                                        const std::vector<Method>& methods) {
  if (std::ranges::count(methods, Method::kCount) > 0) {
    return absl::InvalidArgumentError(Advice(
        "the method 'count' makes no moves, and so finds no values; use {method=sweep} or hash"));
  }
  return ResolveMethods(game, methods);
}

absl::Status RequireSolvableSize(const Game& game) {
  if (game.cells() <= MostCountableCells(game)) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrFormat("solving takes at most %d cells, and %s has %d",
                                               MostCountableCells(game), SizeText(game),
                                               game.cells()));
}

uint64_t SolveBytes(Method method, const SweepContext& context) {
  return method == Method::kHash ? HashSearchBytes(context.game(), true) : context.Bytes();
}

std::string FewerPliesHint(const SweepContext& context) {
  if (!context.goal().solves || !context.game().rules().gravity) return "";
  const SweepSizes& sizes = context.sizes();
  if (sizes.kept_tiles < sizes.two_plies / 4) return "";
  return absl::StrCat(
      "; ", context.goal().up_to_ply ? Advice("a lower {up_to_ply}") : OptionText("up_to_ply"),
      " counts and saves fewer plies, and needs less");
}

absl::Status RequireSolveFits(Method method, uint64_t bytes, const SweepContext& context) {
  const Game& game = context.game();
  absl::Status fit = RequireMemory(context.resources(), bytes, "solving " + game.ToString());
  if (fit.ok() || method != Method::kSweep || !game.rules().gravity) return fit;
  // The blocks of a tall, narrow board are mostly padding.
  const uint64_t by_hash = SolveBytes(Method::kHash, context);
  return absl::ResourceExhaustedError(absl::StrCat(
      fit.message(),
      by_hash > MemoryLimit(context.resources())
          ? FewerPliesHint(context)
          : absl::StrCat(Advice("; {method=hash} needs "), ByteSize(by_hash), " and would fit")));
}

absl::StatusOr<Solution> SolveAt(SweepContext& context, const std::vector<Method>& methods,
                                 const std::optional<std::string>& table) {
  const auto uses = [&](Method method) { return std::ranges::count(methods, method) > 0; };
  Solution solution;
  if (uses(Method::kSweep)) {
    NOUGHTS_ASSIGN_OR_RETURN(solution, SolveBySweep(context, table));
  }
  const auto by_hash = [&]() -> absl::Status {
    NOUGHTS_ASSIGN_OR_RETURN(
        Solution found, SolveByHash(context.game(), uses(Method::kSweep) ? std::nullopt : table,
                                    context.goal(), context.resources()));
    if (uses(Method::kSweep)) return MergeSolution(found, solution);
    solution = std::move(found);
    return absl::OkStatus();
  };
  if (uses(Method::kHash)) {
    context.Release();
    Cluster& cluster = context.cluster();
    NOUGHTS_RETURN_IF_ERROR(cluster.Agree(cluster.rank() == 0 ? by_hash() : absl::OkStatus()));
  }
  NOUGHTS_RETURN_IF_ERROR(AddGamesByHash(context, solution.census));

  solution.census.methods = methods;
  solution.up_to_ply = context.goal().up_to_ply;
  if (solution.up_to_ply) solution.census.random_play = {{0, 0}, {0, 0}, {0, 0}};
  for (const MoverCounts& counts : solution.plies) {
    solution.totals.wins += counts.wins;
    solution.totals.draws += counts.draws;
    solution.totals.loses += counts.loses;
  }
  return solution;
}

}  // namespace internal

absl::StatusOr<Solution> Solve(const Game& game, const SolveOptions& options,
                               const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Method> methods,
                           internal::ResolveSolveMethods(game, options.methods));
  NOUGHTS_RETURN_IF_ERROR(internal::RequireSolvableSize(game));
  if (const int ply = options.up_to_ply.value_or(0); ply < 0 || ply > game.cells()) {
    return absl::InvalidArgumentError(
        absl::StrCat("up_to_ply is ", ply, ", and must be 0 to ", game.cells()));
  }
  internal::SweepContext context(
      game, resources, {true, options.save.has_value(), options.up_to_ply, options.distance});
  for (const Method method : methods) {
    NOUGHTS_RETURN_IF_ERROR(RequireSolveFits(method, SolveBytes(method, context), context));
  }
  return SolveAt(context, methods, options.save);
}

}  // namespace noughts
