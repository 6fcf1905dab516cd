// `prove --save` and `prove --check`.
#ifndef NOUGHTS_TOOLS_NOUGHTS_PROOF_OPTIONS_H_
#define NOUGHTS_TOOLS_NOUGHTS_PROOF_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/engine/position.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

struct SavedProof {
  Outcome value = Outcome::kInProgress;  // So it stays if time runs out, and nothing is written.
  uint64_t steps = 0;
  std::string note;
};

// It checks the proof before it writes it.
absl::StatusOr<SavedProof> SaveProof(const Position& position, const std::string& path,
                                     std::optional<double> seconds, const Resources& resources);

absl::StatusOr<Exit> CheckProofFile(const Arguments& arguments, const Resources& resources,
                                    Console& console);

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_PROOF_OPTIONS_H_
