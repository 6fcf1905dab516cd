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
       absl::StrCat(usual, " (default), random, ", usual == "human" ? "perfect, " : "",
                    "perfect:0.8 (random for the other moves), proof:FILE, or FILE:NAME")},
      {"--o", "PLAYER", "The same for O"},
      {kRest, "COMMAND",
       "For the side not given: a program that reads a board on each line, and answers a move"}};
  if (usual == "human") options[0].choices = options[1].choices = {"human", "random", "perfect"};
  std::ranges::copy(own, std::back_inserter(options));
  std::ranges::move(CallingOptions(true), std::back_inserter(options));
  return options;
}

absl::StatusOr<Players> ReadPlayers(const std::string& usual, const Arguments& arguments,
                                    const Solver& solver, Console& console) {
  if (arguments.Has(kRest) && arguments.Has("--x") == arguments.Has("--o"))
    return absl::InvalidArgumentError(
        "a command after -- plays the side that is left, so give just one of --x and --o");
  Players players;
  bool any_agent = false;
  for (const Mark side : {Mark::kX, Mark::kO}) {
    const std::string option = side == Mark::kX ? "--x" : "--o";
    std::unique_ptr<Player>& player = players[side == Mark::kX ? 0 : 1];
    std::optional<std::string> word = arguments.Text(option);
    if (!word && !arguments.Has(kRest)) word = usual;
    if (usual == "human" && absl::EqualsIgnoreCase(word.value_or(""), usual)) continue;
    NOUGHTS_ASSIGN_OR_RETURN(player, Player::Named(word.value_or(""), solver));
    if (player != nullptr) continue;
    any_agent = true;
    NOUGHTS_ASSIGN_OR_RETURN(player, OpenUsersAgent(word, arguments, solver.game(), side, console));
    if (player != nullptr) continue;
    return Arguments::Refuse(
        option, word.value_or(""),
        absl::StrCat("expected ", usual == "human" ? "human, " : "",
                     "random, perfect, perfect:P, proof:FILE, or a file with an agent"));
  }
  std::vector<Option> of_agents = CallingOptions(true);
  std::erase_if(of_agents,
                [&](const Option& option) { return any_agent || option.name == "--unconfined"; });
  NOUGHTS_RETURN_IF_ERROR(
      RefuseAny(arguments, of_agents, "is for an agent; give one, as --x FILE:NAME"));
  return players;
}

}  // namespace noughts::cli
