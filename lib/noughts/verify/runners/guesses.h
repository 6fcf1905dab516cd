// The conventions that a source leaves open, the likeliest first.
#ifndef NOUGHTS_VERIFY_RUNNERS_GUESSES_H_
#define NOUGHTS_VERIFY_RUNNERS_GUESSES_H_

#include <string>
#include <vector>

#include "noughts/verify/runners/convention.h"
#include "noughts/verify/runners/script.h"

namespace noughts::internal {

// Ways to call the function and hand it the board, with no shape or symbols yet.
std::vector<Convention> GuessCalls(const SourceFacts& facts, const Game& game,
                                   const GivenConvention& given);

std::vector<std::string> GuessShapes(const SourceFacts& facts, bool python);

// A few that between them suit most checkers, or all, with numbered empty cells last.
std::vector<ScriptSymbols> GuessSymbols(const SourceFacts& facts, bool all);

// X and O the other way round, as numbers.
std::vector<ScriptSymbols> MirroredSymbols();

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_GUESSES_H_
