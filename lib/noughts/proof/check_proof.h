#ifndef NOUGHTS_PROOF_CHECK_PROOF_H_
#define NOUGHTS_PROOF_CHECK_PROOF_H_

#include "absl/status/status.h"
#include "noughts/base/resources.h"
#include "noughts/proof/proof_file.h"

namespace noughts::internal {

// OK if the proof shows what it claims. Otherwise DataLoss, with the first step that does not hold.
// It knows the rules and docs/proof-format.md, and nothing of the search or of the engine.
absl::Status CheckProof(const ProofFile& file, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_PROOF_CHECK_PROOF_H_
