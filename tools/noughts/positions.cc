#include "noughts/noughts.h"

#include <array>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

// In the order of WantedValue.
std::vector<std::string> NamesOfWantedValues() {
  return {"x-wins", "o-wins", "draw", "win", "loss"};
}

absl::StatusOr<PositionFilter> ReadFilter(const Arguments& arguments, const Game& game) {
  PositionFilter filter = {.canonical = arguments.Has("--canonical")};
  NOUGHTS_ASSIGN_OR_RETURN(const auto plies, arguments.Range("--ply", 0, game.cells()));
  if (plies) std::tie(filter.ply, filter.last_ply) = *plies;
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

absl::StatusOr<SolvedSelection> ReadSelection(const Arguments& arguments, const Game& game) {
  SolvedSelection selection;
  NOUGHTS_ASSIGN_OR_RETURN(selection.filter, ReadFilter(arguments, game));
  selection.solved = arguments.Has("--solved");
  selection.decisive = arguments.Has("--decisive");
  selection.only_move = arguments.Has("--only-move");
  selection.per_ply = arguments.Has("--per-ply");
  selection.from_games = arguments.Has("--random-games");
  if (selection.per_ply && arguments.Has("--sample"))
    return absl::InvalidArgumentError("give --sample or --per-ply, but not both");
  NOUGHTS_ASSIGN_OR_RETURN(
      selection.sample,
      arguments.Number(selection.per_ply ? "--per-ply" : "--sample", 0, INT64_MAX));
  NOUGHTS_ASSIGN_OR_RETURN(selection.seed, ReadSeed(arguments));
  for (const char* name : {"--seed", "--random-games"}) {
    if (!selection.sample && arguments.Has(name))
      return absl::InvalidArgumentError(absl::StrCat(name, " goes with --sample N or --per-ply N"));
  }
  NOUGHTS_ASSIGN_OR_RETURN(selection.plies_to_end,
                           arguments.Range("--plies-to-end", 0, game.cells()));
  if (arguments.Has("--value")) {
    NOUGHTS_ASSIGN_OR_RETURN(selection.value,
                             arguments.Choice<WantedValue>("--value", NamesOfWantedValues()));
  }
  return selection;
}

absl::StatusOr<Exit> RunPositions(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const SolvedSelection selection, ReadSelection(arguments, game));
  NOUGHTS_ASSIGN_OR_RETURN(const auto format, arguments.Choice<internal::RowFormat>(
                                                  "--format", {"text", "csv", "jsonl"}));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(game));
  if (selection.from_games)
    console.Note("the positions come from random games, and are not a uniform sample");

  // The header waits for the first row, so that a refused job prints nothing.
  std::string text = selection.solved ? SolvedHeader(game, format) : PositionHeader(game, format);
  uint64_t without_distance = 0;
  const auto write = [&](const Position& position, const Analysis& analysis) {
    if (selection.solved) {
      AppendSolved(position, analysis, format, text);
      without_distance += analysis.plies_to_end ? 0 : 1;
    } else {
      AppendPosition(position, format, text);
    }
    const bool open = console.Write(text);
    text.clear();
    return open;
  };
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<ShortSample> short_samples,
                           ForEachSolved(solver, selection, write, resources));
  console.Write(text);
  if (!console.Flush()) return Exit::kFine;
  for (const ShortSample& each : short_samples) console.Note(each.ToString());
  if (without_distance > 0) {
    console.Note(
        absl::StrCat("the distance of ", internal::Counted(without_distance, "position"),
                     " is not settled in time, and is left out; --time-limit allows more"));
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
               {"--solved", "",
                "Add the value, the distance to the end, the best moves and each move's value"},
               {"--decisive", "", "Only those in which some move is a mistake"},
               {"--only-move", "", "Only those in which just one of several moves keeps the value"},
               {"--value", "V", "Only x-wins, o-wins or draw; or win or loss, for the side to move",
                NamesOfWantedValues()},
               {"--plies-to-end", "A..B", "Only those that perfect play ends in A to B plies"},
               TableOption(),
               TimeLimitOption("60 for a value, and 10 for a distance"),
               {"--ply", "N", "Only those with N stones, or with A..B"},
               {"--status",
                "S",
                "Only x-wins, o-wins, draw or in-progress",
                {"x-wins", "o-wins", "draw", "in-progress"}},
               {"--sample", "N", "A uniform sample of N, without repeats"},
               {"--per-ply", "N", "A uniform sample of N from each ply"},
               {"--random-games", "",
                "Take the sample from random games, where a uniform one is out of reach"},
               SeedOption()},
              {"text", "csv", "jsonl"}),
          .run = RunPositions};
}

}  // namespace noughts::cli
