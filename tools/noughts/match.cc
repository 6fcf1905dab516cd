#include "noughts/data/match.h"

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/report/results/describe_grades.h"
#include "noughts/verify/runners/agents.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/table_option.h"
#include "tools/noughts/target_options.h"

namespace noughts::cli {
namespace {

// Keeps the agents for as long as the match lasts.
class MatchPlayers {
 public:
  absl::Status Read(const Arguments& arguments, const Game& game, Console& console) {
    if (arguments.Has(kRest) && arguments.All(kRest).empty())
      return absl::InvalidArgumentError("give a command after --");
    if (arguments.Has(kRest) && arguments.Has("--x") == arguments.Has("--o"))
      return absl::InvalidArgumentError(
          "a command after -- plays the side that is left, so give just one of --x and --o");
    for (const Mark side : {Mark::kX, Mark::kO})
      NOUGHTS_RETURN_IF_ERROR(ReadSide(arguments, game, side, console));
    std::vector<Option> of_agents = SourceOptions();
    of_agents.insert(of_agents.end(), {{"--base", "", ""}, {"--timeout", "", ""}});
    for (const Option& option : of_agents) {
      if (agents_.empty() && arguments.Has(option.name))
        return absl::InvalidArgumentError(option.name +
                                          " is for an agent; give one, as --x FILE:NAME");
    }
    return absl::OkStatus();
  }

  const internal::ByPlayer<internal::MatchPlayer>& players() const { return players_; }

 private:
  absl::Status ReadSide(const Arguments& arguments, const Game& game, Mark side, Console& console) {
    const std::string option = side == Mark::kX ? "--x" : "--o";
    internal::Target target = {.command = arguments.All(kRest)};
    if (arguments.Has(option) || !arguments.Has(kRest)) {
      const std::string word = arguments.Text(option).value_or("perfect");
      NOUGHTS_ASSIGN_OR_RETURN(const auto own, internal::MatchPlayer::Parse(word));
      if (own) {
        players_[side] = *own;
        return absl::OkStatus();
      }
      target = internal::Target::Parse(word, arguments.Text("--function").value_or(""));
      if (std::error_code error; !std::filesystem::is_regular_file(target.path, error))
        return Arguments::Refuse(option, word,
                                 "expected random, perfect, perfect:P, or a file with an agent");
    }
    NOUGHTS_ASSIGN_OR_RETURN(internal::TargetOptions options,
                             ReadTargetOptions(arguments, internal::Role::kAgent));
    NOUGHTS_ASSIGN_OR_RETURN(const std::optional<int> base, arguments.SmallNumber("--base", 0, 1));
    options.sides = {side};
    if (agents_.empty()) PrepareToRunCode(options, console);
    absl::StatusOr<internal::OpenedAgent> opened = OpenMatchAgent(game, target, options, base);
    if (!opened.ok())
      return {opened.status().code(),
              absl::StrCat(target.ToString(), ": ", opened.status().message())};
    console.Note(absl::StrCat(target.ToString(), ": ", opened->description));
    players_[side] = {target.ToString(), agents_.emplace_back(std::move(opened->agent)).get()};
    return absl::OkStatus();
  }

  internal::ByPlayer<internal::MatchPlayer> players_;
  std::vector<std::unique_ptr<internal::Agent>> agents_;
};

absl::StatusOr<Exit> RunMatch(const Arguments& arguments, Console& console) {
  constexpr uint64_t kUsualRounds = 100;
  constexpr uint64_t kMostRounds = 1'000'000'000;
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const uint64_t seed, ReadSeed(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<uint64_t> rounds,
                           arguments.Number("--rounds", 1, kMostRounds));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(game));
  MatchPlayers players;
  NOUGHTS_RETURN_IF_ERROR(players.Read(arguments, game, console));
  NOUGHTS_ASSIGN_OR_RETURN(
      const internal::MatchResult result,
      PlayMatch(solver, players.players(), rounds.value_or(kUsualRounds), seed, resources));
  console.Show(Describe(result), format);
  if (result.unsettled() > 0) return NotSettled(result.unsettled(), "move");
  return result.forfeits() > 0 ? Exit::kFoundFault : Exit::kFine;
}

}  // namespace

Command MatchCommand() {
  std::vector<Option> options = {
      {"--x", "PLAYER",
       "random, perfect (default), perfect:0.8 (random for the other moves), or FILE:NAME"},
      {"--o", "PLAYER", "The same for O"},
      {kRest, "COMMAND",
       "For the side not given: a program that reads a board on each line, and answers a move"},
      {"--rounds", "N", "How many games to play (default 100)"},
      SeedOption(),
      TableOption(),
      TimeLimitOption("60, where the game is too large to solve"),
      {"--base", "0|1", "The number of an agent's first move (default: the one that is legal)"},
      {"--timeout", "SECONDS", "How long an agent may take for a move (default 120)"},
      UnconfinedOption()};
  for (Option& option : SourceOptions()) {
    if (option.name != "--referee" && option.name != "--answer-in")
      options.push_back(std::move(option));
  }
  return {.name = "match",
          .summary =
              "Play agents against perfect or random players, or each other, and grade every move",
          .example = "noughts match --x agent.py:pick --o perfect:0.8 --rounds 1000",
          .options = WithCommonOptions(options),
          .run = RunMatch};
}

}  // namespace noughts::cli
