// Which vector code runs. The choice is Highway's, and holds for the whole process.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace noughts::internal {

// Those that this build has and this machine runs, best first, such as "AVX-512" and "AVX2".
std::vector<std::string> InstructionSets();

std::string CurrentInstructionSet();

// Pins one of InstructionSets(), in any letter case; an empty name restores the best. No other
// thread may be running vector code.
absl::Status PinInstructionSet(const std::string& name);

// Pins the one that the variable NOUGHTS_ISA names, if it is set.
absl::Status PinInstructionSetFromEnvironment();

}  // namespace noughts::internal
