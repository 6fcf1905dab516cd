// The cores and the memory that this process may use.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "noughts/base/resources.h"

namespace noughts::internal {

// Both honour control groups, versions 1 and 2. `root` is the folder that holds proc and sys.
int UsableCores(const std::string& root = "");
uint64_t UsableMemory(const std::string& root = "");

// What `resources` allows, with the defaults filled in.
int ThreadLimit(const Resources& resources);
uint64_t MemoryLimit(const Resources& resources);

// ResourceExhausted, with both figures, if `job` needs more than `resources` allows.
absl::Status RequireMemory(const Resources& resources, uint64_t bytes, const std::string& job);

}  // namespace noughts::internal
