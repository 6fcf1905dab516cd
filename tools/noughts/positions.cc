#include "noughts/census/positions.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe_solution.h"
#include "noughts/report/results/position_rows.h"
#include "noughts/solve/solved_positions.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/table_option.h"

namespace noughts::cli {
namespace {

absl::StatusOr<PositionFilter> ReadFilter(const Arguments& arguments, const Game& game) {
  PositionFilter filter = {.canonical = arguments.Has("--canonical")};
  NOUGHTS_ASSIGN_OR_RETURN(filter.ply, arguments.SmallNumber("--ply", 0, game.cells()));
  if (arguments.Has("--status")) {
    constexpr std::array kOutcomes = {Outcome::kXWins, Outcome::kOWins, Outcome::kDraw,
                                      Outcome::kInProgress};
    std::vector<std::string> names;
    names.reserve(kOutcomes.size());
    for (const Outcome outcome : kOutcomes) names.emplace_back(ToString(outcome));
    NOUGHTS_ASSIGN_OR_RETURN(const size_t index, arguments.Choice<size_t>("--status", names));
    filter.outcome = kOutcomes[index];
  }
  return filter;
}

absl::StatusOr<Exit> RunPositions(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  const bool solved = arguments.Has("--solved");
  NOUGHTS_ASSIGN_OR_RETURN(const PositionFilter filter, ReadFilter(arguments, game));
  NOUGHTS_ASSIGN_OR_RETURN(const auto format, arguments.Choice<internal::RowFormat>(
                                                  "--format", {"text", "csv", "jsonl"}));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<uint64_t> sample,
                           arguments.Number("--sample", 0, INT64_MAX));
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t seed, ReadSeed(arguments));

  if (!sample && arguments.Has("--seed"))
    return absl::InvalidArgumentError("--seed goes with --sample N");

  // The header waits for the first row, so that a refused job prints nothing.
  std::string text = solved ? SolvedHeader(game, format) : PositionHeader(game, format);
  uint64_t rows = 0;
  const auto write_solved = [&](const Position& position, const Analysis& analysis) {
    if (solved) {
      AppendSolved(position, analysis, format, text);
    } else {
      AppendPosition(position, format, text);
    }
    const bool open = console.Write(text);
    text.clear();
    ++rows;
    return open;
  };
  const auto write = [&](const Position& position) { return write_solved(position, {}); };
  if (solved || arguments.Has("--decisive")) {
    NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.SolverFor(game));
    NOUGHTS_RETURN_IF_ERROR(
        internal::ForEachSolved(game, {filter, arguments.Has("--decisive"), sample, seed}, solver,
                                resources, write_solved));
  } else {
    NOUGHTS_RETURN_IF_ERROR(sample ? SamplePositions(game, filter, *sample, seed, write, resources)
                                   : ForEachPosition(game, filter, write, resources));
  }
  console.Write(text);
  if (console.Flush() && rows < sample.value_or(0)) {
    console.Note(absl::StrCat("the sample has every such position, and that is only ",
                              internal::Grouped(rows)));
  }
  return Exit::kFine;
}

}  // namespace

Command PositionsCommand() {
  return {.name = "positions",
          .summary = "List the reachable positions, each with moves that reach it",
          .example = "noughts positions --size 5 -k 4 --ply 12 --sample 1000 --seed 7 --format csv",
          .options = WithCommonOptions(
              {{"--canonical", "", "Only one position of each symmetry class"},
               {"--solved", "", "Add the value, the best moves and each move's value"},
               {"--decisive", "", "Only those in which some move is a mistake"},
               TableOption(),
               {"--ply", "N", "Only those with N stones"},
               {"--status",
                "S",
                "Only x-wins, o-wins, draw or in-progress",
                {"x-wins", "o-wins", "draw", "in-progress"}},
               {"--sample", "N", "A uniform sample of N, without repeats"},
               SeedOption()},
              {"text", "csv", "jsonl"}),
          .run = RunPositions};
}

}  // namespace noughts::cli
