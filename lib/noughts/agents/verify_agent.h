#pragma once

#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "noughts/agents/player.h"
#include "noughts/crosscheck/diagnose/verdict.h"

namespace noughts::internal {

// Every opponent multiplies the positions, and each is a call.
inline constexpr int kMaxAgentCells = 20;

// Plays the agent on each side against every possible opponent, a ply at a time, so that the first
// loss that it finds is the shortest. It fills in the verdict's `agent`, counts and findings.
// `reproduce` gives a call by which the user can see the agent's answer in a position.
absl::Status PlayEveryOpponent(Player& agent, std::span<const Mark> sides,
                               absl::FunctionRef<std::string(const Position&)> reproduce,
                               const Resources& resources, Verdict& verdict);

}  // namespace noughts::internal
