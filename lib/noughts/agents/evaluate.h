#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/player.h"

namespace noughts {

// The exact strength of a policy.
struct Evaluation {
  struct Chances {
    double win = 0;
    double loss = 0;

    double draw() const { return 1 - win - loss; }
    double score() const { return win - loss; }
  };

  // A position in which the policy gives value away to its best response.
  struct Weakness {
    Position position;
    std::vector<Cell> line;  // The likeliest way there.
    double reach;            // The chance that a game against the best response comes there.
    double loss;             // What its move there takes from the value, on average.
    std::vector<MoveChance> moves;
    std::vector<Cell> best_moves;

    double cost() const { return reach * loss; }
  };

  struct Side {
    Chances random;
    Chances perfect;  // That opponent chooses evenly among the moves that keep the value.
    Chances best_response;
    uint64_t positions = 0;            // That it was asked about.
    std::vector<Weakness> weaknesses;  // The ten that cost most, the worst first.
  };

  Game game;
  std::string name;
  Outcome value;  // Of the game.
  Side x = {};
  Side o = {};

  // As OpenSpiel defines it.
  double exploitability() const { return -(x.best_response.score() + o.best_response.score()) / 2; }
};

// It asks the policy once about each position that it can meet on either side, in batches, and
// assumes no symmetry of it. ResourceExhausted, before any question, if the game's positions do not
// fit the solver's memory.
absl::StatusOr<Evaluation> Evaluate(const Solver& solver, Player& policy);

namespace internal {

// That refusal alone, for a caller whose policy is slow to load.
absl::Status RequireRoomToEvaluate(const Solver& solver);

}  // namespace internal
}  // namespace noughts
