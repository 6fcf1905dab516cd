// `noughts match`: games between two players, with every move graded.
#ifndef NOUGHTS_DATA_MATCH_H_
#define NOUGHTS_DATA_MATCH_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/data/move_grade.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/tally.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

// What loses an agent its game.
enum class Forfeit : uint8_t { kIllegalMove, kCrash, kTimeout };
inline constexpr size_t kForfeits = 3;

struct AgentReply {
  std::optional<Cell> move;  // It is legal.
  Forfeit forfeit = Forfeit::kIllegalMove;
  std::string detail = {};  // Where there is no move.
};

class Agent {
 public:
  virtual ~Agent() = default;

  // A reply for each. An error is our own failure, and not the agent's.
  virtual absl::StatusOr<std::vector<AgentReply>> Ask(std::span<const Position> positions) = 0;
};

struct MatchPlayer {
  std::string name;
  Agent* agent = nullptr;
  double perfect_share = 0;  // Without an agent. Its other moves are random.

  // From "random", "perfect" or "perfect:0.8". Nothing for other words, which name agents.
  static absl::StatusOr<std::optional<MatchPlayer>> Parse(const std::string& word);
};

struct MatchProblem {
  uint64_t round;  // From 1.
  Position position;
  Forfeit forfeit;
  std::string detail;
};

struct MatchResult {
  struct OfPlayer {
    std::string name;
    GradesByPly grades;
    std::array<uint64_t, kForfeits> forfeits{};
  };

  Game game;
  uint64_t seed = 0;
  Tally games;
  ByPlayer<OfPlayer> players;
  std::vector<MatchProblem> problems;  // The first ones.

  uint64_t forfeits() const;
  uint64_t unsettled() const;
};

// The solver is one from WithTimeLimit. Games go side by side, a ply at a time, so that agents and
// the solver get their positions in batches.
absl::StatusOr<MatchResult> PlayMatch(const Solver& solver, const ByPlayer<MatchPlayer>& players,
                                      uint64_t rounds, uint64_t seed, const Resources& resources);

// Wilson's 95% interval for the chance of what has happened `count` times in `all`.
std::pair<double, double> ConfidenceInterval(uint64_t count, uint64_t all);

}  // namespace noughts::internal

#endif  // NOUGHTS_DATA_MATCH_H_
