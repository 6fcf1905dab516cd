#include "noughts/base/status_macros.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/noughts/options.h"
#include "tools/noughts/players.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunMatch(const Arguments& arguments, Console& console) {
  constexpr uint64_t kMostRounds = 1'000'000'000;
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  MatchOptions options;
  NOUGHTS_ASSIGN_OR_RETURN(options.seed, ReadSeed(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const auto rounds, arguments.Number("--rounds", 1, kMostRounds));
  options.rounds = rounds.value_or(options.rounds);
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(game));
  NOUGHTS_ASSIGN_OR_RETURN(const Players players,
                           ReadPlayers("perfect", arguments, solver, console));
  NOUGHTS_ASSIGN_OR_RETURN(const MatchResult result,
                           Match(solver, *players[0], *players[1], options, resources));
  console.Show(internal::Describe(result), format);
  if (result.unsettled() > 0 && solver.has_time_limit())
    return NotSettled(result.unsettled(), "move");
  return result.forfeits > 0 ? Exit::kFoundFault : Exit::kFine;
}

}  // namespace

Command MatchCommand() {
  return {.name = "match",
          .summary =
              "Play agents against perfect or random players, or each other, and grade every move",
          .example = "noughts match --x agent.py:pick --o perfect:0.8 --rounds 1000",
          .options = WithCommonOptions(WithPlayerOptions(
              "perfect",
              {{"--rounds", "N", "How many games to play (default 100)"},
               SeedOption(),
               TableOption(),
               TimeLimitOption("a moment for a grade, where the game is too large to solve")})),
          .run = RunMatch};
}

}  // namespace noughts::cli
