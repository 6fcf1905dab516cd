#pragma once

// The ways in which boards and moves are written.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "noughts/engine/game.h"

namespace noughts {

// Boards as frameworks for training agents hold them. docs/agents.md defines them.
enum class CellLayout : uint8_t {
  kRows,
  kRelative,
  kPettingZoo,
  kOpenSpiel,
  kOpenSpielEgocentric,
  kByColumn,
  kBottomUp,
};

// In that order.
std::vector<std::string> NamesOfLayouts();

// What a move of two numbers means. Offsets are x and y from the centre, as in Gomocup's openings.
enum class Pairs : uint8_t { kRowCol, kXY, kOffsets };

inline std::vector<std::string> NamesOfPairs() { return {"row-col", "x-y", "offsets"}; }

// How X, O and an empty cell are spelled.
using Symbols = std::array<std::string, 3>;

// From "X,O,EMPTY".
absl::StatusOr<Symbols> ParseSymbols(absl::string_view text);

// What an agent's list of a number for each move means.
enum class Answers : uint8_t {
  kUnsaid,         // It plays the first legal move with the top score, and cannot be evaluated.
  kProbabilities,  // Those of the legal moves are scaled to add up to 1.
  kScores,         // It plays the legal moves with the top score evenly.
};

// Those of the last two.
inline std::vector<std::string> NamesOfAnswers() { return {"probabilities", "scores"}; }

struct MoveChance {
  Cell cell;
  double chance;
};

}  // namespace noughts
