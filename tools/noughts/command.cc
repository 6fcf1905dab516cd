#include "tools/noughts/command.h"

#include <exception>
#include <new>

#include "absl/strings/str_format.h"
#include "noughts/base/advice.h"
#include "noughts/base/instruction_set.h"
#include "noughts/base/status_macros.h"

namespace noughts::cli {
namespace {

// Other ranks may be waiting for this one, which alone knows what has happened.
absl::Status Unexpected(const std::string& what, internal::Cluster& cluster) {
  if (cluster.size() > 1) absl::FPrintF(stderr, "noughts: rank %d: %s\n", cluster.rank(), what);
  cluster.Abandon(static_cast<int>(Exit::kFailed));
  return absl::UnknownError(what);
}

absl::StatusOr<Exit> Run(const Program& program, const std::vector<std::string>& words,
                         Console& console) try {
  NOUGHTS_ASSIGN_OR_RETURN(const Invocation invocation, ParseCommandLine(program, words));
  if (invocation.command == nullptr) {
    console.Write(invocation.text);
    return Exit::kFine;
  }
  NOUGHTS_RETURN_IF_ERROR(console.cluster().Agree(internal::PinInstructionSetFromEnvironment()));
  return invocation.command->run(invocation.arguments, console);
} catch (const std::bad_alloc&) {
  return Unexpected("ran out of memory; free some, or choose a smaller job", console.cluster());
} catch (const std::exception& error) {
  return Unexpected(error.what(), console.cluster());
}

}  // namespace

absl::Status RefuseAny(const Arguments& arguments, const std::vector<Option>& options,
                       const std::string& reason) {
  for (const Option& option : options) {
    if (arguments.Has(option.name)) return absl::InvalidArgumentError(option.name + " " + reason);
  }
  return absl::OkStatus();
}

std::vector<Command> AllCommands() {
  return {CensusCommand(),  SolveCommand(),    ReportCommand(),    AnalyzeCommand(), ProveCommand(),
          ExploreCommand(), GraphCommand(),    PositionsCommand(), PerftCommand(),   CheckCommand(),
          GradeCommand(),   MatchCommand(),    EvaluateCommand(),  VerifyCommand(),  BenchCommand(),
          PlayCommand(),    GamecheckCommand()};
}

Exit Main(const Program& program, const std::vector<std::string>& words, Console& console) {
  internal::SpellOptionsForCommandLine();
  absl::StatusOr<Exit> exit = Run(program, words, console);
  // The console cancels a job whose output has closed.
  if (absl::IsCancelled(exit.status()) && console.stopped()) exit = Exit::kFine;
  if (const absl::Status written = console.Finish(); !written.ok()) exit = written;
  if (exit.ok()) return *exit;
  console.Note(std::string(exit.status().message()));
  return Exit::kFailed;
}

}  // namespace noughts::cli
