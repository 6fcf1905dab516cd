#include "tools/noughts/players.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "tools/noughts/users_code.h"

namespace noughts::cli {

std::vector<Option> WithPlayerOptions(const std::string& usual, const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"--x", "PLAYER",
       absl::StrCat(
           usual, " (default), random, ", usual == "human" ? "perfect, " : "",
           "perfect:0.8 (random for the other moves), proof:FILE, piskvork:COMMAND, or FILE:NAME")},
      {"--o", "PLAYER", "The same for O"},
      {kRest, "COMMAND",
       "For the side not given: a program that reads a board on each line, and answers a move"}};
  if (usual == "human") options[0].choices = options[1].choices = {"human", "random", "perfect"};
  std::ranges::copy(own, std::back_inserter(options));
  std::ranges::move(CallingOptions(true), std::back_inserter(options));
  return options;
}

absl::StatusOr<std::unique_ptr<Player>> PlayerReader::Read(const std::string& option,
                                                           const std::optional<std::string>& word,
                                                           const std::vector<Mark>& sides,
                                                           const std::string& other_names) {
  NOUGHTS_ASSIGN_OR_RETURN(std::unique_ptr<Player> player,
                           Player::Named(word.value_or(""), solver_));
  if (player != nullptr) return player;
  if (word && absl::StartsWithIgnoreCase(*word, "piskvork:")) {
    any_engine_ = true;
    return OpenUsersEngine(*word, arguments_, solver_.game(), console_);
  }
  any_agent_ = true;
  NOUGHTS_ASSIGN_OR_RETURN(player,
                           OpenUsersAgent(word, arguments_, solver_.game(), sides, console_));
  if (player != nullptr) return player;
  return Arguments::Refuse(
      option, word.value_or(""),
      absl::StrCat(
          "expected ", other_names,
          "random, perfect, perfect:P, proof:FILE, piskvork:COMMAND, or a file with an agent"));
}

absl::Status PlayerReader::RefuseUnused(const std::string& example) const {
  std::vector<Option> of_agents = CallingOptions(true);
  std::erase_if(of_agents, [&](const Option& option) {
    return any_agent_ || option.name == "--unconfined" ||
           (any_engine_ && option.name == "--timeout");
  });
  return RefuseAny(arguments_, of_agents, "is for an agent; give one, as " + example);
}

absl::StatusOr<Players> ReadPlayers(const std::string& usual, const Arguments& arguments,
                                    const Solver& solver, Console& console) {
  if (arguments.Has(kRest) && arguments.Has("--x") == arguments.Has("--o"))
    return absl::InvalidArgumentError(
        "a command after -- plays the side that is left, so give just one of --x and --o");
  PlayerReader reader(arguments, solver, console);
  Players players;
  for (const Mark side : {Mark::kX, Mark::kO}) {
    const std::string option = side == Mark::kX ? "--x" : "--o";
    std::optional<std::string> word = arguments.Text(option);
    if (!word && !arguments.Has(kRest)) word = usual;
    if (usual == "human" && absl::EqualsIgnoreCase(word.value_or(""), usual)) continue;
    const auto sides =
        arguments.Has("--swap") ? std::vector{Mark::kX, Mark::kO} : std::vector{side};
    NOUGHTS_ASSIGN_OR_RETURN(players[side == Mark::kX ? 0 : 1],
                             reader.Read(option, word, sides, usual == "human" ? "human, " : ""));
  }
  NOUGHTS_RETURN_IF_ERROR(reader.RefuseUnused("--x FILE:NAME"));
  return players;
}

}  // namespace noughts::cli
