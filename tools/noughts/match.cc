#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/advice.h"
#include "noughts/base/new_file.h"
#include "noughts/base/status_macros.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/noughts/options.h"
#include "tools/noughts/players.h"

namespace noughts::cli {
namespace {

absl::StatusOr<std::vector<std::vector<Cell>>> ReadOpenings(const Input& input,
                                                            const Arguments& arguments,
                                                            const Game& game, Console& console) {
  ReadOptions options = {.game = PartialRules::Of(game),
                         .encoding = arguments.Text("--encoding").value_or("")};
  NOUGHTS_ASSIGN_OR_RETURN(options.base, arguments.SmallNumber("--openings-base", 0, 1));
  if (arguments.Has("--pairs")) {
    NOUGHTS_ASSIGN_OR_RETURN(options.pairs, arguments.Choice<Pairs>("--pairs", NamesOfPairs()));
  }
  std::vector<std::vector<Cell>> openings;
  std::string problem;
  const absl::StatusOr<std::string> reading =
      ReadGames(input, options, [&](const RecordedGame& row) {
        Position position = row.start.value_or(Position(game));
        std::vector<Cell>& moves = openings.emplace_back(position.Moves());
        for (const Cell cell : row.moves) TryMove(position, moves.emplace_back(cell));
        problem = !row.problem.empty()                         ? row.problem
                  : position.game() != game                    ? "it has other rules"
                  : position.outcome() != Outcome::kInProgress ? "the game is over"
                                                               : "";
        if (!problem.empty()) problem = absl::StrCat("line ", row.line, ": ", problem);
        return problem.empty();
      });
  // Here --base is an agent's.
  if (!reading.ok()) {
    return absl::Status(
        reading.status().code(),
        absl::StrReplaceAll(reading.status().message(), {{"--base", "--openings-base"}}));
  }
  if (!problem.empty() || openings.empty())
    return absl::InvalidArgumentError(problem.empty() ? "it holds no opening" : problem);
  console.Note(absl::StrCat(input.name(), ": read as ", *reading));
  return openings;
}

absl::StatusOr<MatchOptions> ReadMatchOptions(const Arguments& arguments, const Game& game,
                                              Console& console) {
  constexpr uint64_t kMostRounds = 1'000'000'000;
  MatchOptions options = {.swap = arguments.Has("--swap")};
  NOUGHTS_ASSIGN_OR_RETURN(options.seed, ReadSeed(arguments));
  if (const std::optional<std::string> path = arguments.Text("--openings")) {
    const Input input = Input::File(*path);
    const auto openings = ReadOpenings(input, arguments, game, console);
    if (!openings.ok()) return internal::Blame(input.name(), openings.status());
    options.openings = *openings;
    options.rounds = openings->size() * (options.swap ? 2 : 1);
    if (std::error_code error;
        std::filesystem::equivalent(*path, arguments.Text("--record").value_or(""), error))
      return absl::InvalidArgumentError("--record would replace the openings; choose another name");
  } else if (arguments.Has("--openings-base") || arguments.Has("--pairs")) {
    return absl::InvalidArgumentError("--openings-base and --pairs go with --openings");
  }
  const uint64_t for_all = options.openings.empty() ? 0 : options.rounds;
  NOUGHTS_ASSIGN_OR_RETURN(const auto rounds, arguments.Number("--rounds", 1, kMostRounds));
  options.rounds = rounds.value_or(options.rounds);
  if (options.rounds < for_all)
    console.Note(
        absl::StrCat("the last openings are not played, as all of them take --rounds ", for_all));
  return options;
}

absl::StatusOr<MatchResult> PlayAndRecord(const Solver& solver, const Players& players,
                                          MatchOptions options, const std::string& path) {
  const auto in_file = [&](const absl::Status& status) {
    return status.ok() ? status : internal::Blame("cannot write the record '" + path + "'", status);
  };
  absl::StatusOr<internal::NewFile> file = internal::NewFile::Create(path);
  NOUGHTS_RETURN_IF_ERROR(in_file(file.status()));
  uint64_t size = 0;
  options.record = [&](const PlayedGame& game) {
    std::string line;
    AppendJson(internal::FieldsOf(game, solver.game(), {players[0]->name(), players[1]->name()}),
               line);
    line += '\n';
    return in_file(file->file().WriteAt(std::exchange(size, size + line.size()), line));
  };
  NOUGHTS_ASSIGN_OR_RETURN(MatchResult result,
                           Match(solver, *players[0], *players[1], options, solver.resources()));
  NOUGHTS_RETURN_IF_ERROR(in_file(file->Commit()));
  return result;
}

absl::StatusOr<Exit> RunMatch(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const MatchOptions options, ReadMatchOptions(arguments, game, console));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(game));
  NOUGHTS_ASSIGN_OR_RETURN(const Players players,
                           ReadPlayers("perfect", arguments, solver, console));
  const std::optional<std::string> record = arguments.Text("--record");
  NOUGHTS_ASSIGN_OR_RETURN(const MatchResult result,
                           record ? PlayAndRecord(solver, players, options, *record)
                                  : Match(solver, *players[0], *players[1], options, resources));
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
              {{"--rounds", "N", "How many games to play (default 100, or each opening once)"},
               {"--openings", "FILE", "Games from which the games start, in turn"},
               {"--openings-base", "0|1", "In that file, the number of the first cell (default 1)"},
               {"--pairs", "ORDER",
                "In that file, what a move of two numbers is: row-col (default), x-y, or offsets",
                NamesOfPairs()},
               {"--swap", "", "Play each opening twice, and change colours for the second game"},
               {"--record", "FILE",
                "Write every game, one on each line, for 'grade --games' and 'explore'"},
               SeedOption(),
               TableOption(),
               TimeLimitOption("a moment for a grade, where the game is too large to solve")})),
          .run = RunMatch};
}

}  // namespace noughts::cli
