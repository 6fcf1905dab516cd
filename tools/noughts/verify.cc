#include "noughts/verify/verify.h"

#include "noughts/base/status_macros.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<internal::VerifyOptions> ReadOptions(const Arguments& arguments) {
  constexpr uint64_t kMaxGames = 1'000'000'000;
  internal::VerifyOptions options = {.exhaustive = arguments.Has("--exhaustive")};
  NOUGHTS_ASSIGN_OR_RETURN(options.domain,
                           arguments.Choice<internal::Domain>("--domain", {"reachable", "all"}));
  NOUGHTS_ASSIGN_OR_RETURN(options.first, ReadFirst(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(options.seed, ReadSeed(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<uint64_t> games,
                           arguments.Number("--random-games", 0, kMaxGames));
  options.random_games = games.value_or(options.random_games);
  return options;
}

absl::StatusOr<Exit> RunVerify(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, ReadGame(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::VerifyOptions options, ReadOptions(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(
      const internal::Verification result,
      internal::Verify(game, internal::BuiltInCheckers(game), options, resources));
  console.Show(internal::Describe(result), format);
  console.NoteTime();
  return result.Passed() ? Exit::kFine : Exit::kFoundFault;
}

}  // namespace

Command VerifyCommand() {
  return {.name = "verify",
          .summary = "Hold the built-in win checkers to each other and to the census",
          .example = "noughts verify --size 4 --domain all",
          .options = WithCommonOptions(
              {{"--domain", "D", "reachable (default), or all arrangements of marks"},
               FirstOption(),
               {"--exhaustive", "", "Try every board even beyond 20 cells, however long it takes"},
               {"--random-games", "N", "Games to play where it is not exhaustive (default 1000)"},
               SeedOption()}),
          .run = RunVerify};
}

}  // namespace noughts::cli
