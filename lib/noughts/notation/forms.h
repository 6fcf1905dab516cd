#pragma once

// The ways in which boards and moves are written.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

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

}  // namespace noughts
