#pragma once

#include <memory>
#include <string>

#include "noughts/agents/player.h"

namespace noughts::internal {

// It plays perfectly for that share of its moves, and at random for the others.
std::unique_ptr<Player> NewPerfectPlayer(const std::string& name, const Solver& solver,
                                         double share);

}  // namespace noughts::internal
