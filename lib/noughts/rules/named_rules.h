#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/rules/rules.h"

namespace noughts::internal {

std::vector<std::string> GameNames();

// Letter case, spaces and dashes in the name do not matter.
absl::StatusOr<Rules> NamedRules(std::string_view name);

}  // namespace noughts::internal
