#pragma once

// All that the command has to do with other people's files and programs. In a build without
// lib/noughts/foreign, each call that is given any refuses it.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/crosscheck/engines/verify_engine.h"
#include "noughts/noughts.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// Those that say how the code is called and run, for an agent or for any target of `verify`.
std::vector<Option> CallingOptions(bool only_agents);

// Of those, the ones for a checker.
std::vector<Option> CheckerCallingOptions();

Option EngineOption();

struct TargetVerdicts {
  std::vector<internal::Verdict> verdicts;
  std::vector<std::string> skipped;  // The entries of folders that are no submissions.
  bool single;                       // One target was named, and it is no folder.
};

// For one or more of TARGET, or a command after "--". With `keep`, a verdict has its checker.
absl::StatusOr<TargetVerdicts> VerifyUsersCode(const Arguments& arguments, const Game& game,
                                               const internal::VerifyOptions& boards,
                                               const Resources& resources, Console& console,
                                               bool keep = false);

struct VerifiedEngine {
  std::shared_ptr<internal::EngineUnderTest> engine;
  internal::EngineVerdict verdict;
};

// For --engine, with its command after "--".
absl::StatusOr<VerifiedEngine> VerifyUsersEngine(const Arguments& arguments, const Game& game,
                                                 const internal::EngineOptions& options,
                                                 const Resources& resources, Console& console);

// The agent in `file`, or else the command after "--". Null if there is no such file.
absl::StatusOr<std::unique_ptr<Player>> OpenUsersAgent(const std::optional<std::string>& file,
                                                       const Arguments& arguments, const Game& game,
                                                       const std::vector<Mark>& sides,
                                                       Console& console);

// `word` is "piskvork:COMMAND".
absl::StatusOr<std::unique_ptr<Player>> OpenUsersEngine(const std::string& word,
                                                        const Arguments& arguments,
                                                        const Game& game, Console& console);

}  // namespace noughts::cli
