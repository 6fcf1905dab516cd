#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/grade.h"
#include "noughts/agents/player.h"
#include "noughts/engine/tally.h"

namespace noughts {

struct PlayedGame {
  uint64_t round;                // From 1.
  bool swapped = false;          // The second player had X.
  std::vector<Cell> moves = {};  // With its opening.
  Outcome outcome = Outcome::kInProgress;
  std::optional<Forfeit> forfeit = std::nullopt;
};

struct MatchOptions {
  uint64_t rounds = 100;
  uint64_t seed = 1;
  // The games start from these in turn. Each must be legal, and leave the game in progress.
  std::vector<std::vector<Cell>> openings = {};
  // Games come in pairs from one opening, and in the second the players change colours.
  bool swap = false;
  // Gets each game, in the order of the rounds. An error ends the match.
  std::function<absl::Status(const PlayedGame&)> record = nullptr;
};

struct MatchResult {
  struct Side {
    std::string name;
    GradesByPly grades = {};
    std::array<uint64_t, kForfeits> forfeits = {};  // By Forfeit.
    uint64_t wins = 0;
  };
  struct Problem {
    uint64_t round;  // From 1.
    Position position;
    Forfeit forfeit;
    std::string detail;
  };

  Game game;
  uint64_t seed;
  Side x;  // The first player, who under `swap` has X in half of the games.
  Side o;
  Tally games = {};  // By colour.
  bool swap = false;
  // The games, or under `swap` the pairs of games, by the half points that the first player got.
  std::array<uint64_t, 5> by_points = {};
  uint64_t forfeits = 0;
  std::vector<Problem> problems = {};  // The first forfeits.

  // The first player's lead in Elo points, and its 95% interval. Each may be infinite.
  struct Elo {
    double difference;
    double least;
    double most;
  };
  Elo elo() const;

  // The moves whose grade was not found in time.
  uint64_t unsettled() const {
    return x.grades.totals.of(MoveGrade::kUnsettled) + o.grades.totals.of(MoveGrade::kUnsettled);
  }
};

// Plays games of the solver's game, and grades every move. The games go side by side, a ply at a
// time, so that the players and the solver get their positions in batches, unless a player can play
// only one at a time. Where the game is too large to solve, a grade gets only a moment of search,
// unless the solver has a time limit.
absl::StatusOr<MatchResult> Match(const Solver& solver, Player& x, Player& o,
                                  const MatchOptions& options = {},
                                  const Resources& resources = {});

}  // namespace noughts
