#ifndef NOUGHTS_TOOLS_NOUGHTS_COMMAND_LINE_H_
#define NOUGHTS_TOOLS_NOUGHTS_COMMAND_LINE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/command.h"

namespace noughts::cli {

struct Invocation {
  const Command* command = nullptr;  // Null if the user asked only for `text`: help or the version.
  Arguments arguments;
  std::string text;
};

// The only user of CLI11, which is slow to compile. `words` leaves out the program's name.
absl::StatusOr<Invocation> ParseCommandLine(const Program& program, std::vector<std::string> words);

}  // namespace noughts::cli

#endif  // NOUGHTS_TOOLS_NOUGHTS_COMMAND_LINE_H_
