#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/crosscheck/engines/engine_under_test.h"

namespace noughts::internal {

// A program that reads a game on each line, and writes its status and its legal moves.
absl::StatusOr<std::shared_ptr<EngineUnderTest>> OpenProgramEngine(
    const Game& game, const std::vector<std::string>& command, double timeout, bool unconfined);

}  // namespace noughts::internal
