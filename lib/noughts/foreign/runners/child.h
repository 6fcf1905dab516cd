#pragma once

#include <sys/types.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "noughts/foreign/runners/confinement.h"

namespace noughts::internal {

// Answers lines with lines, in our own process. Nothing if it has been interrupted.
using Server = std::function<std::optional<std::string>(absl::string_view requests)>;

struct Launch {
  std::vector<std::string> arguments;         // No shell sees them.
  std::vector<std::string> environment = {};  // "NAME=value", besides ours.

  // It reads descriptor 3 and writes 4. Its standard input is empty, and its output goes to the
  // log.
  bool side_channel = false;
  std::string folder = {};  // To run in, if not ours.
  Server server = nullptr;  // If set, it stands in for the program.
  std::shared_ptr<const Confinement> confinement = nullptr;  // For users' code.
};

// A running program, in a process group of its own. Destroying it kills the whole group.
class Child {
 public:
  static absl::StatusOr<std::unique_ptr<Child>> Start(const Launch& launch);

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Our ends of its pipes, which do not block; negative once closed.
  int input = -1;
  int output = -1;
  int log = -1;

  static void Close(int& descriptor);

  // If it has ended: "" after exit 0, and otherwise "exit code 1" or "Segmentation fault".
  std::optional<std::string> Ending() const;

 private:
  Child() = default;

  pid_t pid_ = 0;
};

struct ToolOutput {
  bool ok;
  std::string out;
  std::string log;  // Its standard error, or why it did not run.
  bool started = true;
};

// Runs a compiler or the like to its end, in the C locale.
ToolOutput RunTool(const std::vector<std::string>& arguments, const std::string& folder);

// Kills every Child's group, and lets no other start. For a signal handler that then ends the
// process, as Ctrl-C does not reach those groups.
void KillAllChildren();

}  // namespace noughts::internal
