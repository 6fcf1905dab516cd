#ifndef NOUGHTS_CENSUS_SUMMARY_H_
#define NOUGHTS_CENSUS_SUMMARY_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/census.h"
#include "noughts/sweep/layer_count.h"

namespace noughts::internal {

struct MethodResult {
  Method method;
  std::vector<LayerCount> layers;
};

// The census that one or more results amount to. Internal, naming the ply, if they differ.
absl::StatusOr<Census> Summarise(const Game& game, std::span<const MethodResult> results);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_SUMMARY_H_
