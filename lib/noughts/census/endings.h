#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/census/census.h"

namespace noughts::internal {

// How often a line ends a game. A last move that completes several lines counts for each.
struct Ending {
  absl::uint128 games = 0;
  Fraction random_play;
};

// For each of the rules' winning sets. It takes the memory of the `count` method where the rules
// allow any order of the stones, and otherwise that of `hash`.
absl::StatusOr<std::vector<Ending>> CountEndings(const Game& game, const Resources& resources);

}  // namespace noughts::internal
