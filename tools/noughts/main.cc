#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "noughts/base/instruction_set.h"
#include "noughts/base/status_macros.h"
#include "tools/noughts/command.h"
#include "tools/noughts/command_line.h"
#include "tools/noughts/console.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> Run(const std::vector<std::string>& words, Console& console) {
  const std::vector<Command> commands = {
      CensusCommand(), SolveCommand(), AnalyzeCommand(), PositionsCommand(), PerftCommand(),
      CheckCommand(),  GradeCommand(), VerifyCommand(),  PlayCommand(),      GamecheckCommand()};
  NOUGHTS_ASSIGN_OR_RETURN(const Invocation invocation, ParseCommandLine(commands, words));
  if (invocation.command == nullptr) {
    console.Write(invocation.text);
    return Exit::kFine;
  }
  NOUGHTS_RETURN_IF_ERROR(internal::PinInstructionSetFromEnvironment());
  try {
    return invocation.command->run(invocation.arguments, console);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("ran out of memory; free some, or choose a smaller job");
  }
}

Exit Main(const std::vector<std::string>& words) {
  Console console;
  absl::StatusOr<Exit> exit = Run(words, console);
  // The console cancels a job whose output has closed.
  if (absl::IsCancelled(exit.status()) && console.stopped()) exit = Exit::kFine;
  if (const absl::Status written = console.Finish(); !written.ok()) exit = written;
  if (exit.ok()) return *exit;
  console.Note(std::string(exit.status().message()));
  return Exit::kFailed;
}

}  // namespace
}  // namespace noughts::cli

int main(int argc, char** argv) {
  try {
    return static_cast<int>(noughts::cli::Main({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "noughts: %s\n", error.what());
    return static_cast<int>(noughts::cli::Exit::kFailed);
  }
}
