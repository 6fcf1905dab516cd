// The options of `noughts verify` that are about other people's code.
#ifndef NOUGHTS_TOOLS_NOUGHTS_TARGET_OPTIONS_H_
#define NOUGHTS_TOOLS_NOUGHTS_TARGET_OPTIONS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "noughts/verify/runners/target.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

// `own`, and then those.
std::vector<Option> WithTargetOptions(std::vector<Option> own);

struct TargetList {
  std::vector<internal::Target> targets;  // A folder's submissions stand in its place.
  std::vector<std::string> skipped;
  bool from_folder = false;
};

// None is an error if any of the options was given.
absl::StatusOr<TargetList> ReadTargets(const Arguments& arguments);

absl::StatusOr<internal::TargetOptions> ReadTargetOptions(const Arguments& arguments);

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_TARGET_OPTIONS_H_
