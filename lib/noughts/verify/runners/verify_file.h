// Verifies one function or class of a source file, and finds it if the user has named none.
#ifndef NOUGHTS_VERIFY_RUNNERS_VERIFY_FILE_H_
#define NOUGHTS_VERIFY_RUNNERS_VERIFY_FILE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/verify/runners/agent_conventions.h"
#include "noughts/verify/runners/target.h"

namespace noughts::internal {

absl::StatusOr<Verdict> VerifyFile(const Game& game, const Target& target,
                                   const TargetOptions& options, const Resources& resources);

struct PreparedAgent {
  std::unique_ptr<Adapter> adapter;
  AgentCall call;
};

// Finds the agent in the same way, and makes it ready to be asked.
absl::StatusOr<PreparedAgent> PrepareAgentFile(const Game& game, const Target& target,
                                               const TargetOptions& options);

// A load error.
Verdict NotRun(const Game& game, const TargetOptions& options, const std::string& why);

// For the functions or files of one submission: the verdict on the one that tells most, if they all
// pass or all fail. Otherwise it is withdrawn.
Verdict CommonVerdict(std::vector<Verdict> verdicts);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_VERIFY_FILE_H_
