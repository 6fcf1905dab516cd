#include "noughts/solve/solve.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/engine/game_rules.h"
#include "noughts/solve/hash_solve.h"
#include "noughts/solve/methods.h"
#include "noughts/solve/sweep_solve.h"

namespace noughts {
namespace internal {
namespace {

// Internal, naming the place, if the sweep and `hash` differ.
absl::Status RequireAgreement(const Solution& a, const Solution& b) {
  const auto differ = [&](const std::string& where) {
    return absl::InternalError(
        absl::StrCat("sweep and hash disagree on ", a.census.game.ToString(), " ", where));
  };
  for (size_t ply = 0; ply < std::max(a.plies.size(), b.plies.size()); ++ply) {
    if (ply >= std::min(a.plies.size(), b.plies.size()) || a.plies[ply] != b.plies[ply] ||
        a.census.plies[ply] != b.census.plies[ply])
      return differ(absl::StrCat("at ply ", ply));
  }
  if (!std::ranges::equal(a.start.moves, b.start.moves, {}, &MoveValue::value, &MoveValue::value))
    return differ("in the values of the first moves");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Method>> ResolveSolveMethods(const Game& game,
                                                        const std::vector<Method>& methods) {
  if (methods.empty()) return absl::InvalidArgumentError("solving needs a method");
  if (std::ranges::count(methods, Method::kCount) > 0) {
    return absl::InvalidArgumentError(
        "the method 'count' makes no moves, and so finds no values; use --method sweep or hash");
  }
  return ResolveMethods(game, methods);
}

absl::Status RequireSolvableSize(const Game& game) {
  if (game.cells() <= MostCountableCells(game)) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrFormat("solving takes at most %d cells, and %s has %d",
                                               MostCountableCells(game), SizeText(game),
                                               game.cells()));
}

uint64_t SolveBytes(Method method, const Game& game, const Resources& resources, bool saving) {
  return method == Method::kHash ? HashSearchBytes(game, true)
                                 : SweepContext(game, resources).Bytes(saving);
}

absl::Status RequireSolveFits(uint64_t bytes, const Game& game, const Resources& resources) {
  return RequireMemory(resources, bytes, "solving " + game.ToString());
}

absl::StatusOr<uint64_t> SolvableBytes(const Game& game, const Resources& resources) {
  NOUGHTS_RETURN_IF_ERROR(RequireSolvableSize(game));
  const Method method = CanSweep(game) ? Method::kSweep : Method::kHash;
  const uint64_t bytes = SolveBytes(method, game, resources, false);
  NOUGHTS_RETURN_IF_ERROR(RequireSolveFits(bytes, game, resources));
  return bytes;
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
                                    context.resources()));
    if (uses(Method::kSweep)) return RequireAgreement(solution, found);
    solution = std::move(found);
    return absl::OkStatus();
  };
  if (uses(Method::kHash)) {
    context.Release();
    Cluster& cluster = context.cluster();
    NOUGHTS_RETURN_IF_ERROR(cluster.Agree(cluster.rank() == 0 ? by_hash() : absl::OkStatus()));
  }

  solution.census.methods = methods;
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
  for (const Method method : methods) {
    const uint64_t bytes = internal::SolveBytes(method, game, resources, options.save.has_value());
    NOUGHTS_RETURN_IF_ERROR(internal::RequireSolveFits(bytes, game, resources));
  }
  internal::SweepContext context(game, resources);
  return SolveAt(context, methods, options.save);
}

}  // namespace noughts
