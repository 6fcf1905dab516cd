#include "tools/noughts/command.h"

#include <exception>
#include <new>

#include "noughts/base/instruction_set.h"
#include "noughts/base/status_macros.h"
#include "tools/noughts/command_line.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> Run(const std::vector<Command>& commands,
                         const std::vector<std::string>& words, Console& console) try {
  NOUGHTS_ASSIGN_OR_RETURN(const Invocation invocation, ParseCommandLine(commands, words));
  if (invocation.command == nullptr) {
    console.Write(invocation.text);
    return Exit::kFine;
  }
  NOUGHTS_RETURN_IF_ERROR(internal::PinInstructionSetFromEnvironment());
  return invocation.command->run(invocation.arguments, console);
} catch (const std::bad_alloc&) {
  return absl::ResourceExhaustedError("ran out of memory; free some, or choose a smaller job");
} catch (const std::exception& error) {
  return absl::UnknownError(error.what());
}

}  // namespace

std::vector<Command> AllCommands() {
  return {CensusCommand(),    SolveCommand(), ReportCommand(),   AnalyzeCommand(),
          PositionsCommand(), PerftCommand(), CheckCommand(),    GradeCommand(),
          VerifyCommand(),    PlayCommand(),  GamecheckCommand()};
}

Exit Main(const std::vector<Command>& commands, const std::vector<std::string>& words,
          Console& console) {
  absl::StatusOr<Exit> exit = Run(commands, words, console);
  // The console cancels a job whose output has closed.
  if (absl::IsCancelled(exit.status()) && console.stopped()) exit = Exit::kFine;
  if (const absl::Status written = console.Finish(); !written.ok()) exit = written;
  if (exit.ok()) return *exit;
  console.Note(std::string(exit.status().message()));
  return Exit::kFailed;
}

}  // namespace noughts::cli
