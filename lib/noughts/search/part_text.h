#pragma once

// The pieces of a proof's text that both searches write. docs/proof-format.md says what they mean.

#include <span>
#include <string>

#include "noughts/engine/bitboard.h"
#include "noughts/engine/position.h"
#include "noughts/search/journal.h"

namespace noughts::internal {

// The lines from "size" to the last "symmetry".
std::string RulesText(const Game& game);

// All that comes before the parts. The proof of a win has one root. That of a draw has two: that X
// does not lose, and that O does not.
std::string ProofHead(const Position& position, Outcome value, std::span<const Citation> roots,
                      bool margins);

// What follows "part NUMBER", up to the first step.
std::string PartHead(const AnyBits& prover, const AnyBits& opponent, bool prover_moves,
                     size_t steps);

}  // namespace noughts::internal
