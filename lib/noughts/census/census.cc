#include "noughts/census/census.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/hash_search.h"
#include "noughts/census/subset_count.h"
#include "noughts/census/summary.h"
#include "noughts/sweep/memory_store.h"
#include "noughts/sweep/sweep.h"

namespace noughts {
namespace internal {
namespace {

uint64_t SweepInMemoryBytes(const Game& game, const Resources& resources) {
  const Layout layout(ShapeOf(game));
  return SweepBytes(layout, resources) + MemoryStore::Bytes(layout);
}

absl::StatusOr<std::vector<LayerCount>> SweepInMemory(const Game& game,
                                                      const Resources& resources) {
  const Layout layout(ShapeOf(game));
  NOUGHTS_ASSIGN_OR_RETURN(const std::unique_ptr<MemoryStore> store, MemoryStore::Create(layout));
  return Sweep(game, layout, *store, resources);
}

struct Implementation {
  std::string_view name;
  uint64_t (*bytes)(const Game&, const Resources&);
  absl::StatusOr<std::vector<LayerCount>> (*run)(const Game&, const Resources&);
};

const Implementation& ImplementationOf(Method method) {
  static constexpr std::array<Implementation, 3> kAll = {{
      {"sweep", SweepInMemoryBytes, SweepInMemory},
      {"hash", HashSearchBytes, HashSearch},
      {"count", SubsetCountBytes, SubsetCount},
  }};
  return kAll[static_cast<size_t>(method)];
}

absl::Status RequireFit(const Game& game, Method method, const Resources& resources) {
  absl::Status fit = RequireMemory(
      resources, ImplementationOf(method).bytes(game, resources),
      absl::StrFormat("the census of %s by %s", game.ToString(), std::string(ToString(method))));
  if (fit.ok()) return fit;
  for (const Method other : {Method::kSweep, Method::kCount}) {
    const uint64_t bytes = ImplementationOf(other).bytes(game, resources);
    if (bytes > MemoryLimit(resources)) continue;
    return absl::ResourceExhaustedError(absl::StrCat(fit.message(), "; --method ",
                                                     std::string(ToString(other)), " needs ",
                                                     ByteSize(bytes), " and would fit"));
  }
  return absl::ResourceExhaustedError(
      absl::StrCat(fit.message(), "; allow more memory, or choose a smaller board"));
}

}  // namespace
}  // namespace internal

std::string_view ToString(Method method) { return internal::ImplementationOf(method).name; }

absl::StatusOr<Census> TakeCensus(const Game& game, const std::vector<Method>& methods,
                                  const Resources& resources) {
  if (methods.empty()) return absl::InvalidArgumentError("a census needs a method");
  if (game.cells() > internal::kMaxSweepCells) {
    return absl::OutOfRangeError(absl::StrFormat(
        "a census takes at most %d cells, and %dx%d has %d; on a board this large, positions --ply "
        "and perft --depth reach the opening",
        internal::kMaxSweepCells, game.rows(), game.cols(), game.cells()));
  }
  for (const Method method : methods) {
    NOUGHTS_RETURN_IF_ERROR(internal::RequireFit(game, method, resources));
  }
  std::vector<internal::MethodResult> results;
  for (const Method method : methods) {
    if (std::ranges::count(results, method, &internal::MethodResult::method) > 0) continue;
    NOUGHTS_ASSIGN_OR_RETURN(auto layers, internal::ImplementationOf(method).run(game, resources));
    results.push_back({method, std::move(layers)});
  }
  return internal::Summarise(game, results);
}

}  // namespace noughts
