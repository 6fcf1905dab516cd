#pragma once

// Test sets: positions that are chosen by their ply, their value and their difficulty.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/positions/positions.h"
#include "noughts/solver/solver.h"

namespace noughts {

// The last two are for the side to move.
enum class WantedValue : uint8_t { kXWins, kOWins, kDraw, kWin, kLoss };

struct SolvedSelection {
  PositionFilter filter;
  bool decisive = false;  // Only those in which some move is a mistake.
  std::optional<uint64_t> sample = std::nullopt;
  uint64_t seed = 1;
  bool per_ply = false;     // The sample is that large for each ply.
  bool from_games = false;  // The sample comes from random games, and is not uniform.
  bool only_move = false;   // One move keeps the value, and there are others.
  std::optional<WantedValue> value = std::nullopt;
  std::optional<std::pair<int, int>> plies_to_end = std::nullopt;
  // What `visit` needs of each position: the values of its moves, and its own distance.
  bool solved = false;

  bool NeedsValues() const { return decisive || only_move || value || plies_to_end; }
};

// A ply, or all of them, for which a sample has fewer positions than were asked for.
struct ShortSample {
  std::optional<int> ply;
  uint64_t found;
  bool complete;  // There are no more. Otherwise they were too rare to find.

  std::string ToString() const;
};

using SolvedVisitor = absl::FunctionRef<bool(const Position&, const Analysis&)>;

// As ForEachPosition or SamplePositions. `visit` returns false to stop.
absl::StatusOr<std::vector<ShortSample>> ForEachSolved(const Solver& solver,
                                                       const SolvedSelection& selection,
                                                       SolvedVisitor visit,
                                                       const Resources& resources = {});

}  // namespace noughts
