#ifndef NOUGHTS_CENSUS_SUMMARY_H_
#define NOUGHTS_CENSUS_SUMMARY_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/census.h"
#include "noughts/census/paths.h"
#include "noughts/sweep/layer_count.h"

namespace noughts::internal {

struct MethodResult {
  Method method;
  std::vector<LayerCount> layers;
  std::optional<std::vector<PlyPaths>> paths = std::nullopt;  // If the method follows them.
};

// The census that one or more results amount to. Internal, naming the ply, if they differ.
absl::StatusOr<Census> Summarise(const Game& game, std::span<const MethodResult> results);

// For each ply, the chance that random play ends there with each outcome.
std::vector<Census::Odds> OddsByPly(const Game& game, std::span<const PlyPaths> paths);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_SUMMARY_H_
