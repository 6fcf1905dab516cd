#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/grade.h"
#include "noughts/agents/player.h"
#include "noughts/engine/tally.h"

namespace noughts {

struct MatchOptions {
  uint64_t rounds = 100;
  uint64_t seed = 1;
};

struct MatchResult {
  struct Side {
    std::string name;
    GradesByPly grades = {};
    std::array<uint64_t, kForfeits> forfeits = {};  // By Forfeit.
  };
  struct Problem {
    uint64_t round;  // From 1.
    Position position;
    Forfeit forfeit;
    std::string detail;
  };

  Game game;
  uint64_t seed;
  Side x;
  Side o;
  Tally games = {};
  uint64_t forfeits = 0;
  std::vector<Problem> problems = {};  // The first forfeits.

  // The moves whose grade was not found in time.
  uint64_t unsettled() const {
    return x.grades.totals.of(MoveGrade::kUnsettled) + o.grades.totals.of(MoveGrade::kUnsettled);
  }
};

// Plays games of the solver's game, and grades every move. The games go side by side, a ply at a
// time, so that the players and the solver get their positions in batches. Where the game is
// too large to solve, a grade gets only a moment of search, unless the solver has a time limit.
absl::StatusOr<MatchResult> Match(const Solver& solver, Player& x, Player& o,
                                  const MatchOptions& options = {},
                                  const Resources& resources = {});

}  // namespace noughts
