#ifndef NOUGHTS_VERIFY_RUNNERS_VERIFY_AGENT_H_
#define NOUGHTS_VERIFY_RUNNERS_VERIFY_AGENT_H_

#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/verify/diagnose/verdict.h"

namespace noughts::internal {

// Every opponent multiplies the positions, and each is a call.
inline constexpr int kMaxAgentCells = 20;

// Plays the agent on each side against every possible opponent, a ply at a time, so that the first
// loss that it finds is the shortest. Without a `base`, that is worked out from its answers.
absl::StatusOr<Verdict> VerifyAgent(const Game& game, CheckerUnderTest& agent,
                                    std::span<const Mark> sides, std::optional<int> base,
                                    const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_VERIFY_AGENT_H_
