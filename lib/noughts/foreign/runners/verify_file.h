#pragma once

// Verifies one function or class of a source file, and finds it if the user has named none.

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/foreign/runners/adapter.h"
#include "noughts/foreign/runners/agents.h"
#include "noughts/foreign/runners/target.h"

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

Verdict NotRun(const Game& game, const TargetOptions& options, const RunFailure& why);

// For the functions or files of one submission: the verdict on the one that tells most, if they all
// pass or all fail. Otherwise it is withdrawn.
Verdict CommonVerdict(std::vector<Verdict> verdicts);

// Holds a class to classic::TicTacToe: from each position, every legal move and every kind of
// illegal one. Beyond 12 cells, the positions are those of some random games.
absl::StatusOr<Verdict> VerifyReferee(Adapter& adapter, const VerifyOptions& options,
                                      const Resources& resources);

// `noughts verify FOLDER`: each file or folder in it is one submission.
struct Submissions {
  std::vector<Target> targets;
  Names skipped;  // The entries that are no code, such as README.md.
};

// In the order of their names. Each gets the folder's `name`. It is an error if there are none.
absl::StatusOr<Submissions> ListSubmissions(const Target& folder);

// For a submission that is a folder: the checker among all its source files.
absl::StatusOr<Verdict> VerifySubmission(const Game& game, const Target& folder,
                                         const TargetOptions& options, const Resources& resources);

}  // namespace noughts::internal
