#include "noughts/census/methods.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "noughts/base/machine.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

absl::StatusOr<MethodResult> SearchIfItFits(const Census& census, const Resources& resources) {
  uint64_t classes = 0;
  for (const Census::Counts& ply : census.plies) classes = std::max(classes, ply.canonical.total());
  NOUGHTS_RETURN_IF_ERROR(RequireMemory(resources, HashBytesFor(classes), "the method hash"));
  return HashSearch(census.game, resources,
                    {.last_ply = static_cast<int>(census.plies.size()) - 1});
}

absl::Status CountGames(const Resources& resources, Census& census) {
  if (census.totals.positions.total() > kMostPositionsForGames) {
    absl::StrAppend(&census.why_no_games, ", and above ", Grouped(kMostPositionsForGames),
                    " positions the method hash counts them only when it is asked for");
    return absl::OkStatus();
  }
  const absl::StatusOr<MethodResult> result = SearchIfItFits(census, resources);
  if (absl::IsResourceExhausted(result.status()) || absl::IsOutOfRange(result.status())) {
    absl::StrAppend(&census.why_no_games, ", and ", result.status().message());
    return absl::OkStatus();
  }
  NOUGHTS_RETURN_IF_ERROR(result.status());
  NOUGHTS_ASSIGN_OR_RETURN(const Census counted, Summarise(census.game, {&*result, 1}));
  return MergeCensus(counted, census);
}

}  // namespace

absl::Status AddGamesByHash(SweepContext& context, Census& census) {
  if (!context.game().rules().gravity) return absl::OkStatus();
  context.Release();
  Cluster& cluster = context.cluster();
  const bool counts = cluster.rank() == 0 && !census.why_no_games.empty();
  return cluster.Agree(counts ? CountGames(context.resources(), census) : absl::OkStatus());
}

absl::Status MergeCensus(const Census& other, Census& census) {
  const bool has_games = census.why_no_games.empty();
  const auto [own, others] = std::ranges::mismatch(census.plies, other.plies,
                                                   [&](Census::Counts a, const Census::Counts& b) {
                                                     if (!has_games) a.games = b.games;
                                                     return a == b;
                                                   });
  if (own != census.plies.end() || others != other.plies.end()) {
    return absl::InternalError(absl::StrCat("sweep and hash disagree on ", census.game.ToString(),
                                            " at ply ", own - census.plies.begin()));
  }
  census.plies = other.plies;
  census.totals = other.totals;
  census.random_play = other.random_play;
  census.why_no_games = other.why_no_games;
  return absl::OkStatus();
}

}  // namespace noughts::internal
