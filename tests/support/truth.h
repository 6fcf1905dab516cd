#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/noughts.h"
#include "noughts/solve/solve.h"

namespace noughts::test {

extern const char* const kTruthFigures;

struct Truth {
  Game game;
  std::string value;  // "X", "O", "D" or "?".
  std::vector<std::vector<std::string>> plies;
};

// The known games of `least` to `most` cells.
std::vector<Truth> Truths(int least, int most);

void ExpectCensus(const Census& census, const Truth& truth);
void ExpectSolution(const Solution& solution, const Truth& truth);

}  // namespace noughts::test
