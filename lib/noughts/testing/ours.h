#pragma once

#include <functional>
#include <string>
#include <vector>

#include "noughts/engine/board.h"

namespace noughts::internal {

// Converts the boards, and gives a function that runs the built-in checker of that name on them
// all.
std::function<void()> OurChecker(const std::string& name, const std::vector<Board>& boards);

}  // namespace noughts::internal
