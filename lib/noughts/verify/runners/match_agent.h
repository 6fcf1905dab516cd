#ifndef NOUGHTS_VERIFY_RUNNERS_MATCH_AGENT_H_
#define NOUGHTS_VERIFY_RUNNERS_MATCH_AGENT_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/data/match.h"
#include "noughts/verify/runners/target.h"

namespace noughts::internal {

// What an answer comes to, as the adapters write it. An error is our own failure to call.
absl::StatusOr<AgentReply> ReplyOfAnswer(const Position& position, const std::string& answer,
                                         int base);

struct OpenedAgent {
  std::unique_ptr<Agent> agent;
  std::string description;  // How it is called, for the user.
};

// Someone's function or program, for the one side in `options`. Without a `base`, that is worked
// out from its answers.
absl::StatusOr<OpenedAgent> OpenMatchAgent(const Game& game, const Target& target,
                                           const TargetOptions& options, std::optional<int> base);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_MATCH_AGENT_H_
