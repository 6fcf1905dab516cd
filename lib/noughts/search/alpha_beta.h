#ifndef NOUGHTS_SEARCH_ALPHA_BETA_H_
#define NOUGHTS_SEARCH_ALPHA_BETA_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "noughts/search/searcher.h"

// The search for Connect Four and its other sizes.
namespace noughts::internal {

// It takes normal play under gravity, with plain lines of 3 or more, on a board that fits 128 bits
// with a spare row.
bool CanSearchByAlphaBeta(const Game& game);

absl::StatusOr<std::unique_ptr<Searcher>> NewAlphaBeta(const Game& game, int threads,
                                                       uint64_t most_bytes);

}  // namespace noughts::internal

#endif  // NOUGHTS_SEARCH_ALPHA_BETA_H_
