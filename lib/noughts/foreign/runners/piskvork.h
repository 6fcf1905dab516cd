#pragma once

// Engines that speak the Gomocup protocol, as plastovicka.github.io/protocl2en.htm describes it.

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/agents/player.h"

namespace noughts::internal {

inline constexpr double kUsualEngineSeconds = 5;

// `command` is a program's file, or else a line for the shell. Each game gets a new process, which
// has `seconds` for each move. InvalidArgument for rules that the protocol does not have.
absl::StatusOr<std::unique_ptr<Player>> OpenPiskvorkEngine(const std::string& name,
                                                           const std::string& command,
                                                           const Game& game, double seconds,
                                                           bool unconfined);

}  // namespace noughts::internal
