#include "noughts/census/census.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/hash_search.h"
#include "noughts/census/methods.h"
#include "noughts/census/subset_count.h"
#include "noughts/census/summary.h"
#include "noughts/sweep/forward_sweep.h"

namespace noughts {
namespace internal {

absl::Status RequireCountable(const Game& game) {
  if (game.cells() <= kMaxSweepCells) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrFormat(
      "a census takes at most %d cells, and %dx%d has %d; on a board this large, positions --ply "
      "and perft --depth reach the opening",
      kMaxSweepCells, game.rows(), game.cols(), game.cells()));
}

uint64_t MethodBytes(Method method, const SweepContext& context) {
  if (method == Method::kSweep) return context.Bytes(false);
  return (method == Method::kHash ? HashSearchBytes : SubsetCountBytes)(context.game(),
                                                                        context.resources());
}

absl::Status RequireFit(Method method, const SweepContext& context) {
  absl::Status fit =
      RequireMemory(context.resources(), MethodBytes(method, context),
                    absl::StrFormat("the census of %s by %s", context.game().ToString(),
                                    std::string(ToString(method))));
  if (fit.ok()) return fit;
  for (const Method other : {Method::kSweep, Method::kCount}) {
    const uint64_t bytes = MethodBytes(other, context);
    if (bytes > MemoryLimit(context.resources())) continue;
    return absl::ResourceExhaustedError(absl::StrCat(fit.message(), "; --method ",
                                                     std::string(ToString(other)), " needs ",
                                                     ByteSize(bytes), " and would fit"));
  }
  return absl::ResourceExhaustedError(
      absl::StrCat(fit.message(), "; allow more memory, or choose a smaller board"));
}

absl::StatusOr<Census> TakeCensusAt(SweepContext& context, const std::vector<Method>& methods) {
  std::vector<MethodResult> results;
  for (const Method method : methods) {
    if (std::ranges::count(results, method, &MethodResult::method) > 0) continue;
    absl::StatusOr<std::vector<LayerCount>> layers;
    if (method == Method::kSweep) {
      layers = Sweep(context);
    } else {
      context.Release();
      absl::Status status;
      if (context.cluster().rank() == 0) {
        layers = (method == Method::kHash ? HashSearch : SubsetCount)(context.game(),
                                                                      context.resources());
        status = layers.status();
      }
      NOUGHTS_RETURN_IF_ERROR(context.cluster().Agree(status));
      if (context.cluster().rank() != 0) continue;
    }
    NOUGHTS_RETURN_IF_ERROR(layers.status());
    results.push_back({method, *std::move(layers)});
  }
  if (results.empty()) return Census();
  return Summarise(context.game(), results);
}

}  // namespace internal

std::string_view ToString(Method method) {
  constexpr std::array<std::string_view, 3> kNames = {"sweep", "hash", "count"};
  return kNames[static_cast<size_t>(method)];
}

absl::StatusOr<Census> TakeCensus(const Game& game, const std::vector<Method>& methods,
                                  const Resources& resources) {
  if (methods.empty()) return absl::InvalidArgumentError("a census needs a method");
  NOUGHTS_RETURN_IF_ERROR(internal::RequireCountable(game));
  internal::SweepContext context(game, resources);
  for (const Method method : methods) NOUGHTS_RETURN_IF_ERROR(RequireFit(method, context));
  return TakeCensusAt(context, methods);
}

}  // namespace noughts
