// The options of `noughts verify` and `noughts match` that are about other people's code.
#ifndef NOUGHTS_TOOLS_NOUGHTS_TARGET_OPTIONS_H_
#define NOUGHTS_TOOLS_NOUGHTS_TARGET_OPTIONS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "noughts/verify/runners/target.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"
#include "tools/noughts/console.h"

namespace noughts::cli {

Option UnconfinedOption();

// Those that say how a function in a source file is called.
std::vector<Option> SourceOptions();

// `own`, and then all those of `verify`.
std::vector<Option> WithTargetOptions(std::vector<Option> own);

struct TargetList {
  std::vector<internal::Target> targets;  // A folder's submissions stand in its place.
  std::vector<std::string> skipped;
  bool from_folder = false;
};

// None is an error if any of the options was given.
absl::StatusOr<TargetList> ReadTargets(const Arguments& arguments);

// `usual` is the role that they have unless an option gives another.
absl::StatusOr<internal::TargetOptions> ReadTargetOptions(
    const Arguments& arguments, internal::Role usual = internal::Role::kChecker);

// Says so if the code cannot be confined. After it, no child process and no scratch folder outlives
// the command.
void PrepareToRunCode(const internal::TargetOptions& options, Console& console);

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_TARGET_OPTIONS_H_
