#ifndef NOUGHTS_SEARCH_PROOF_NUMBER_H_
#define NOUGHTS_SEARCH_PROOF_NUMBER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/search/searcher.h"

// Proof-number search, which takes all rules.
namespace noughts::internal {

absl::StatusOr<std::unique_ptr<Searcher>> NewProofNumberSearch(const Game& game, int threads,
                                                               uint64_t most_bytes);

// The text of a proof of the position's value, as docs/proof-format.md has it. Nothing if the watch
// ends first. ResourceExhausted if the proof outgrows the memory.
absl::StatusOr<std::optional<std::string>> FindProof(const Position& position, int threads,
                                                     uint64_t most_bytes, Watch& watch);

}  // namespace noughts::internal

#endif  // NOUGHTS_SEARCH_PROOF_NUMBER_H_
