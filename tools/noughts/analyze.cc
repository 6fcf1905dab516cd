#include <utility>

#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe_solution.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/table_option.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunAnalyze(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Position position, given.ToPosition(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));

  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.SolverFor(position.game()));
  NOUGHTS_ASSIGN_OR_RETURN(const Analysis analysis, solver.Analyze(position));
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Cell> line, solver.BestLine(position, analysis));
  console.Show(internal::Describe(position, analysis, line), format);
  return Exit::kFine;
}

}  // namespace

Command AnalyzeCommand() {
  return {
      .name = "analyze",
      .summary = "Give the value of a position and of each move",
      .example = "noughts analyze X../.O./..X",
      .options = WithCommonOptions({{"BOARD", "BOARD", "The position (default: the empty board)"},
                                    MovesOption(),
                                    TableOption()}),
      .run = RunAnalyze};
}

}  // namespace noughts::cli
