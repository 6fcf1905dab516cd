#include "noughts/census/census.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/sweep/sweeps.h"

namespace noughts {
namespace internal {

namespace {

absl::StatusOr<MethodResult> CountBy(Method method, SweepContext& context) {
  const Game& game = context.game();
  if (method == Method::kHash) return HashSearch(game, context.resources());
  MethodResult result = {.method = method, .layers = {}, .paths = std::nullopt};
  if (method == Method::kCount) {
    NOUGHTS_ASSIGN_OR_RETURN(result.layers, SubsetCount(game, context.resources()));
  } else if (context.goal().solves && RulesOf(game).Has(kAnyOrder)) {
    NOUGHTS_ASSIGN_OR_RETURN(result.layers, CountByHalves(context));
    result.layers.resize(
        std::min<size_t>(result.layers.size(), context.goal().LastCountedPly(game.cells()) + 1));
    NOUGHTS_RETURN_IF_ERROR(MergeClasses(game, RulesOf(game).symmetries().first(1),
                                         context.resources(), result.layers));
  } else {
    NOUGHTS_ASSIGN_OR_RETURN(result.layers, SweepForwards(context));
    if (game.rules().gravity) return result;
    NOUGHTS_RETURN_IF_ERROR(
        MergeClasses(game, context.layout().planes().images, context.resources(), result.layers));
  }
  return result;
}

// Why a method cannot take a game, whatever the machine.
absl::Status RequireMethodHolds(Method method, const Game& game) {
  if (method == Method::kHash) return absl::OkStatus();
  if (!RulesOf(game).Has(kSameGoal)) {
    return absl::InvalidArgumentError(absl::StrCat("the method '", std::string(ToString(method)),
                                                   "' does not hold for ", game.ToString(),
                                                   Advice("; use {method=hash}")));
  }
  if (!game.rules().gravity) return absl::OkStatus();
  if (method == Method::kCount) {
    return absl::InvalidArgumentError(
        Advice("the method 'count' does not hold under gravity, as it takes every empty cell for a "
               "move; use {method=sweep} or hash"));
  }
  // RequireCountable refuses a board with too many cells.
  if (game.cells() > MostCountableCells(game)) return absl::OkStatus();
  if (SuitsGravityLayout(game)) return RequireGravitySize(game);
  return absl::InvalidArgumentError(
      Advice("under gravity the method 'sweep' takes only plain lines of k, without {wrap=True}, "
             "{exact=True}, {shape} or {lines}; use {method=hash}"));
}

}  // namespace

int MostCountableCells(const Game& game) {
  return game.rules().gravity ? kMaxHashCells : kMaxSweepCells;
}

absl::Status RequireCountable(const Game& game) {
  if (game.cells() <= MostCountableCells(game)) return absl::OkStatus();
  return absl::OutOfRangeError(Advice(
      absl::StrFormat("a census takes at most %d cells, and %s has %d; on a board this large, "
                      "positions with {ply}, and perft with {depth}, reach the opening",
                      MostCountableCells(game), SizeText(game), game.cells())));
}

absl::StatusOr<std::vector<Method>> ResolveMethods(const Game& game,
                                                   const std::vector<Method>& methods) {
  const bool sweeps =
      game.rules().gravity ? SuitsGravityLayout(game) : RulesOf(game).Has(kSameGoal);
  const std::vector usual = {sweeps ? Method::kSweep : Method::kHash};
  std::vector<Method> resolved;
  for (const Method method : methods.empty() ? usual : methods) {
    NOUGHTS_RETURN_IF_ERROR(RequireMethodHolds(method, game));
    if (std::ranges::count(resolved, method) == 0) resolved.push_back(method);
  }
  return resolved;
}

uint64_t MethodBytes(Method method, const SweepContext& context) {
  if (method == Method::kSweep) return context.Bytes();
  return method == Method::kHash ? HashSearchBytes(context.game())
                                 : SubsetCountBytes(context.game(), context.resources());
}

absl::Status RequireFit(Method method, uint64_t bytes, const SweepContext& context) {
  const Game& game = context.game();
  const Resources& resources = context.resources();
  absl::Status fit = RequireMemory(
      resources, bytes,
      absl::StrFormat("the census of %s by %s", game.ToString(), std::string(ToString(method))));
  if (fit.ok()) return fit;
  for (const Method other :
       {Method::kSweep, game.rules().gravity ? Method::kHash : Method::kCount}) {
    if (other == method || !CanSweep(game)) continue;
    const uint64_t instead = MethodBytes(other, context);
    if (instead > MemoryLimit(resources)) continue;
    return absl::ResourceExhaustedError(
        absl::StrCat(fit.message(), "; ", OptionText("method", std::string(ToString(other))),
                     " needs ", ByteSize(instead), " and would fit"));
  }
  return absl::ResourceExhaustedError(
      absl::StrCat(fit.message(), "; allow more memory, or choose a smaller board"));
}

absl::StatusOr<Census> CensusBySweep(SweepContext& context) {
  NOUGHTS_ASSIGN_OR_RETURN(const MethodResult result, CountBy(Method::kSweep, context));
  return Summarise(context.game(), {&result, 1});
}

absl::StatusOr<Census> TakeCensusAt(SweepContext& context, const std::vector<Method>& methods) {
  std::vector<MethodResult> results;
  for (const Method method : methods) {
    if (method != Method::kSweep) context.Release();
    absl::Status status;
    if (method == Method::kSweep || context.cluster().rank() == 0) {
      absl::StatusOr<MethodResult> result = CountBy(method, context);
      status = result.status();
      if (result.ok()) results.push_back(*std::move(result));
    }
    NOUGHTS_RETURN_IF_ERROR(method == Method::kSweep ? status : context.cluster().Agree(status));
  }
  absl::StatusOr<Census> census = results.empty() ? Census() : Summarise(context.game(), results);
  NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(census.status()));
  NOUGHTS_RETURN_IF_ERROR(AddGamesByHash(context, *census));
  return census;
}

}  // namespace internal

std::string_view ToString(Method method) {
  constexpr std::array<std::string_view, 3> kNames = {"sweep", "hash", "count"};
  return kNames[static_cast<size_t>(method)];
}

absl::StatusOr<Census> TakeCensus(const Game& game, const std::vector<Method>& methods,
                                  const Resources& resources) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Method> resolved,
                           internal::ResolveMethods(game, methods));
  NOUGHTS_RETURN_IF_ERROR(internal::RequireCountable(game));
  internal::SweepContext context(game, resources);
  for (const Method method : resolved) {
    NOUGHTS_RETURN_IF_ERROR(RequireFit(method, MethodBytes(method, context), context));
  }
  return TakeCensusAt(context, resolved);
}

}  // namespace noughts
