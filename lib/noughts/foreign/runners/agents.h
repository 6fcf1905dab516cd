#pragma once

// Users' agents: how they are called, what their answers mean, and the games that they are put to.

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/agents/verify_agent.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/diagnose/checker_under_test.h"
#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/engine/position.h"
#include "noughts/foreign/conventions/guess.h"
#include "noughts/foreign/runners/adapter.h"
#include "noughts/foreign/runners/target.h"

namespace noughts::internal {

Questions QuestionsOf(const Game& game, std::span<const Position> positions);

// A number, a (row, col) pair, or an object that holds either; the cell need not be on the board.
std::optional<Cell> ReadOneMove(const Position& position, const std::string& answer, int base);

// The same, or a score for each move, of which it takes the first legal one with the top score.
std::optional<Cell> ReadAgentMove(const Position& position, const std::string& answer, int base);

// Late positions of the given sides, on which a minimax is quick and wrong numbering shows.
std::vector<Position> PlainPositions(const Game& game, std::span<const Mark> sides,
                                     size_t count = 16);

// Finds the number of an agent's first cell: the one under which most of its answers are legal.
class BaseFinder {
 public:
  void Add(const Position& position, const std::string& answer);
  int base() const { return legal_[0].size() >= legal_[1].size() ? 0 : 1; }
  size_t legal() const { return legal_[base()].size(); }
  bool tied() const { return legal_[0].size() == legal_[1].size() && legal_[0] != legal_[1]; }

 private:
  std::array<std::vector<Cell>, 2> legal_;
};

// As PlayEveryOpponent. Without a `base`, that is worked out from its answers.
absl::StatusOr<Verdict> VerifyAgent(const Game& game, CheckerUnderTest& runner,
                                    std::span<const Mark> sides, std::optional<int> base,
                                    const Resources& resources);

// Whether they are named as those of a ConnectX agent on Kaggle: observation and configuration.
bool AreKaggleParameters(const Names& parameters);

// Whether it is written for Kaggle, which plays its last callable: the unit with the role "last".
bool IsKaggleFile(const Outline& outline, const AdapterTask& task);

// Plays it as VerifyAgent does.
absl::StatusOr<Verdict> VerifyAgentFunction(Adapter& adapter, const CheckerSource& source,
                                            std::span<const Mark> sides, std::optional<int> base,
                                            const Resources& resources);

struct AgentCall {
  std::string description;
  std::optional<int> base;  // The number of the first move, if the convention settles it.
};

// Sets the adapter to the convention under which the function plays best. For one that gives no
// legal move under any, that is the likeliest, and the description says so.
absl::StatusOr<AgentCall> UseAgentFunction(Adapter& adapter, const CheckerSource& source,
                                           std::span<const Mark> sides, Answers answers);

struct OpenedAgent {
  std::unique_ptr<Player> agent;
  std::string description;  // How it is called, for the user.
};

// Someone's function or program, for the one side in `options`.
absl::StatusOr<OpenedAgent> OpenAgent(const Game& game, const Target& target,
                                      const TargetOptions& options);

}  // namespace noughts::internal
