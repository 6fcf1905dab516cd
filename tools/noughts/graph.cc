#include <string>
#include <vector>

#include "noughts/base/status_macros.h"
#include "noughts/noughts.h"
#include "noughts/report/graph_writer.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

std::vector<std::string> GraphFormats() { return {"dot", "graphml", "json"}; }

absl::StatusOr<Exit> RunGraph(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const auto format,
                           arguments.Choice<internal::GraphFormat>("--format", GraphFormats()));
  NOUGHTS_ASSIGN_OR_RETURN(const Position start, given.ToPosition(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(start.game()));
  GraphOptions options = {.canonical = arguments.Has("--canonical"),
                          .best = arguments.Has("--best")};
  NOUGHTS_ASSIGN_OR_RETURN(options.depth,
                           arguments.SmallNumber("--depth", 0, Game::kMaxSide * Game::kMaxSide));
  NOUGHTS_ASSIGN_OR_RETURN(
      const PositionGraph graph,
      PositionGraph::Create(options.best ? solver : solver.AtAGlance(), start, options));
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t unsettled, WriteGraph(graph, format, console.sink()));
  if (unsettled == 0) return Exit::kFine;
  absl::Status open = NotSettled(unsettled, "position");
  if (solver.has_time_limit()) return open;
  console.Note(std::string(open.message()));
  return Exit::kFine;
}

}  // namespace

Command GraphCommand() {
  return {.name = "graph",
          .summary = "Write the graph of the positions that can follow one",
          .example = "noughts graph --canonical --depth 3 > graph.dot",
          .options = WithCommonOptions(
              {{"BOARD", "BOARD", "The position (default: the empty board)"},
               MovesOption(),
               ToMoveOption(),
               {"--depth", "N", "The most moves from it (default: to the end of every game)"},
               {"--canonical", "", "One position for each class of rotations and reflections"},
               {"--best", "", "Only the moves that keep the value"},
               TableOption(),
               TimeLimitOption("where the game is too large to solve, a moment; with --best, 60")},
              GraphFormats()),
          .run = RunGraph};
}

}  // namespace noughts::cli
