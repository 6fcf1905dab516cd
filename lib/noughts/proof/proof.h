#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"

namespace noughts {

// What a proof shows.
struct CheckedProof {
  Position position;
  Outcome value;
  uint64_t steps;
};

// Checks a saved proof, with no search; "-" is standard input. DataLoss, with the first step that
// fails, if it does not hold. Any other error leaves that open.
absl::StatusOr<CheckedProof> CheckProof(const std::string& path, const Resources& resources = {});

// The same for the text of a proof.
absl::StatusOr<CheckedProof> CheckProofText(std::string_view text, const Resources& resources = {});

}  // namespace noughts
