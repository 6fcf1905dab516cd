#pragma once

// Someone's game engine, which plays a game's moves and then gives its status and its legal moves.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/engine/game.h"
#include "noughts/engine/position.h"

namespace noughts::internal {

// Cells, or under gravity columns, from 0.
using MoveList = std::vector<int>;

// Nothing if a move is illegal.
std::optional<Position> PositionAfter(const Game& game, const MoveList& moves);

struct EngineAnswer {
  Outcome status = Outcome::kInProgress;
  MoveList moves = {};       // In any order.
  std::string problem = {};  // In place of those, as in "crashes (Segmentation fault)".
};

class EngineUnderTest {
 public:
  virtual ~EngineUnderTest() = default;

  // An answer for each game, but it may stop after one with a problem. An error is a failure to
  // ask.
  virtual absl::StatusOr<std::vector<EngineAnswer>> Ask(std::span<const MoveList> games) = 0;

  // While it is idle, a question costs what it would, less the engine's own work.
  virtual void SetIdle(bool /*idle*/) {}
};

// From X, O, D or -, or from our own words for a status.
std::optional<Outcome> StatusOfEngine(std::string_view word);

// The problem of any other word.
std::string UnknownStatus(std::string_view word);

std::shared_ptr<EngineUnderTest> OurEngine(const Game& game);

}  // namespace noughts::internal
