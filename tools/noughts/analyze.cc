#include <vector>

#include "noughts/base/status_macros.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"
#include "tools/noughts/position_inputs.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunAnalyze(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t seed, ReadSeed(arguments));
  const auto analyze = [&](const Solver& solver,
                           const Position& position) -> absl::StatusOr<Answered> {
    NOUGHTS_ASSIGN_OR_RETURN(const Analysis analysis, solver.Analyze(position));
    Random random(seed);
    NOUGHTS_ASSIGN_OR_RETURN(
        const std::vector<Cell> line,
        solver.BestLine(position, analysis, arguments.Has("--seed") ? &random : nullptr));
    return Answered{internal::Describe(position, analysis, line),
                    analysis.value != Outcome::kInProgress, internal::IsLost(position, analysis)};
  };
  const bool gravity = given.hint().rules.gravity;
  return AnswerPositions(arguments, given,
                         {"plies_to_end", gravity ? "best_columns" : "best_moves"}, analyze,
                         console);
}

}  // namespace

Command AnalyzeCommand() {
  return {.name = "analyze",
          .summary = "Give the value of a position and of each move",
          .example = "noughts analyze X../.O./..X",
          .options = WithPositionOptions(
              {TableOption(),
               ProofOption(),
               TimeLimitOption("60, where the game is too large to solve"),
               {"--seed", "S", "Choose among equal moves of the best line (default: the first)"}}),
          .run = RunAnalyze};
}

}  // namespace noughts::cli
