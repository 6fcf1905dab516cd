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

// 34! is the largest that fits, so every count of games on up to 34 cells does too.
absl::uint128 Factorial(int n);

// The paths to a position without a line: every order of its stones is legal, so x! o!.
absl::uint128 PathsAt(int ply);

Fraction LowestTerms(absl::uint128 numerator, absl::uint128 denominator);

}  // namespace noughts::internal

#endif  // NOUGHTS_CENSUS_SUMMARY_H_
