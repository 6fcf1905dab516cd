#include "noughts/noughts.h"

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/census/methods.h"
#include "noughts/engine/game_rules.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunPerft(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const PartialRules hint, ReadPartialRules(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Position start, ReadPosition(arguments, hint));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<int> depth,
                           arguments.SmallNumber("--depth", 0, Game::kMaxSide * Game::kMaxSide));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  const absl::StatusOr<Perft> perft = WalkTree(start, depth, resources);
  if (absl::IsOutOfRange(perft.status()) && start.ply() == 0 &&
      internal::RequireCountable(start.game()).ok()) {
    return absl::OutOfRangeError(absl::StrCat(
        perft.status().message(), ", or take a census, which counts games without walking them"));
  }
  NOUGHTS_RETURN_IF_ERROR(perft.status());
  console.Show(internal::Describe(*perft, start, depth), format);
  return Exit::kFine;
}

}  // namespace

Command PerftCommand() {
  return {.name = "perft",
          .summary = "Walk the game tree move by move, and count its nodes and games",
          .example = "noughts perft X../.O./... --depth 4",
          .options = WithCommonOptions(
              {{"BOARD", "BOARD", "Where to start (default: the empty board)"},
               MovesOption(),
               {"--depth", "N", "Stop after N moves (default: play every game out)"}}),
          .run = RunPerft};
}

}  // namespace noughts::cli
