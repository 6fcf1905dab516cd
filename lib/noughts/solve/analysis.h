#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "noughts/engine/game.h"

namespace noughts {

// A value is the outcome under perfect play: kXWins, kOWins or kDraw. Only a solver from
// Solver::WithTimeLimit gives kInProgress, for a value that it has not found in time.
struct MoveValue {
  Cell cell;
  Outcome value = Outcome::kInProgress;
  // With this move; wins are fast and losses slow.
  std::optional<int> plies_to_end = std::nullopt;
};

struct Analysis {
  Outcome value = Outcome::kInProgress;
  std::vector<MoveValue> moves;  // In the order of LegalMoves; none once the game is over.
  std::optional<int> plies_to_end = std::nullopt;

  // Whether it has the value of the position and of every move.
  bool settled() const {
    return value != Outcome::kInProgress &&
           std::ranges::count(moves, Outcome::kInProgress, &MoveValue::value) == 0;
  }

  // Those that keep the value; none unless it is settled.
  std::vector<Cell> BestMoves() const {
    std::vector<Cell> cells;
    if (!settled()) return cells;
    for (const MoveValue& move : moves) {
      if (move.value == value) cells.push_back(move.cell);
    }
    return cells;
  }
};

}  // namespace noughts
