#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/noughts/arguments.h"
#include "tools/noughts/console.h"

namespace noughts::cli {

// The process's exit code.
enum class Exit : uint8_t {
  kFine = 0,
  kFoundFault = 1,  // Something is wrong with what was examined.
  kFailed = 2,      // The job could not be done.
};

// The name of an option that takes every word after "--".
inline constexpr const char* kRest = "--";

struct Option {
  std::string name;   // Without a leading dash, a positional argument.
  std::string value;  // Its name in the help; empty for a flag.
  std::string help;
  std::vector<std::string> choices = {};  // For the shell to complete.
  bool many = false;                      // A positional argument that takes all the rest.
};

// InvalidArgument, with its name and then `reason`, if one of the options is given.
absl::Status RefuseAny(const Arguments& arguments, const std::vector<Option>& options,
                       const std::string& reason);

// A subcommand parses, calls the library and renders. It holds no rules.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  absl::StatusOr<Exit> (*run)(const Arguments& arguments, Console& console);
};

Command CensusCommand();
Command PositionsCommand();
Command PerftCommand();
Command VerifyCommand();
Command SolveCommand();
Command AnalyzeCommand();
Command ProveCommand();
Command GradeCommand();
Command MatchCommand();
Command EvaluateCommand();
Command CheckCommand();
Command PlayCommand();
Command GamecheckCommand();
Command ReportCommand();
Command ExploreCommand();
Command GraphCommand();
Command BenchCommand();

// Those of `noughts`, in the order of its help.
std::vector<Command> AllCommands();

struct Program {
  std::string name;
  std::vector<Command> commands;
};

// Runs the command that `words` name, and reports any error.
Exit Main(const Program& program, const std::vector<std::string>& words, Console& console);

struct Invocation {
  const Command* command = nullptr;  // Null if the user asked only for `text`: help or the version.
  Arguments arguments;
  std::string text;
};

// The only user of CLI11, which is slow to compile. `words` leaves out the program's name.
absl::StatusOr<Invocation> ParseCommandLine(const Program& program, std::vector<std::string> words);

}  // namespace noughts::cli
