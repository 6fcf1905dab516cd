#pragma once

// Holds someone's engine to the rules, and finds a short game on which it goes wrong.

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/engines/engine_games.h"

namespace noughts::internal {

struct EngineOptions {
  uint64_t random_games = 1000;
  uint64_t seed = 1;
  bool exhaustive = false;  // Every move of every position, however many there are.
};

struct EngineVerdict {
  struct Finding {
    MoveList moves;
    EngineAnswer expected;  // The moves of both are sorted.
    EngineAnswer got;
  };

  Game game;
  std::string target = {};
  uint64_t games = 0;  // That it was asked about.
  // Up to this length, it is right after every move of every position.
  int whole_length = -1;
  bool exhaustive = false;
  std::optional<Finding> finding = std::nullopt;
};

absl::StatusOr<EngineVerdict> VerifyEngine(const Game& game, EngineUnderTest& engine,
                                           const EngineOptions& options = {},
                                           const Resources& resources = {});

}  // namespace noughts::internal
