#include "noughts/input/check.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/dispatch.h"
#include "noughts/report/check_writer.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunCheck(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const ReadOptions options, ReadReadOptions(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const internal::Format format, ReadFormat(arguments));
  NOUGHTS_RETURN_IF_ERROR(ReadResources(arguments, console).status());
  NOUGHTS_RETURN_IF_ERROR(RequireGamesForBase(options));
  std::vector<std::string> words = arguments.All("INPUT");
  if (arguments.Has("--moves")) {
    if (options.games)
      return absl::InvalidArgumentError("--moves gives a board, and does not go with --games");
    NOUGHTS_ASSIGN_OR_RETURN(const Position position, ReadPosition(arguments, options.game));
    Board board = position.ToBoard();
    if (options.first == Starter::kO) internal::SwapPlayers(board);
    words.push_back(board.ToString());
  }
  std::vector<Input> inputs;
  for (const std::string& word : words) {
    NOUGHTS_ASSIGN_OR_RETURN(Input input, Input::Find(word, options));
    inputs.push_back(std::move(input));
  }
  if (inputs.empty()) {
    return absl::InvalidArgumentError(
        "give a board, a file, or - for standard input; see 'noughts check --help'");
  }

  const bool strict = arguments.Has("--strict");
  internal::CheckWriter writer({.format = format,
                                .colour = console.colour(),
                                .summary = arguments.Has("--summary"),
                                .strict = strict,
                                .games = options.games,
                                .several_inputs = inputs.size() > 1});
  for (const Input& input : inputs)
    NOUGHTS_RETURN_IF_ERROR(
        writer.Write(input, options, arguments.Text("--label"), console.sink()));
  std::string text;
  writer.Finish(text);
  console.Write(text);
  return writer.totals().HasFault(strict) ? Exit::kFoundFault : Exit::kFine;
}

}  // namespace

Command CheckCommand() {
  return {.name = "check",
          .summary = "Give each board's status and lines, and say whether a game reaches it",
          .example = "noughts check XXX/XOO/XOO boards.csv",
          .options = WithCommonOptions(WithReadOptions(
              {{"INPUT", "INPUT", "Boards, files, or - for standard input", {}, true},
               MovesOption(),
               {"--label", "COLUMN",
                "The column of expected results: its name, its number from 1, or none"},
               {"--games", "", "Rows are games, as lists of moves"},
               {"--base", "0|1", "With --games, the number of the first cell (default 1)"},
               {"--strict", "", "Count an unreachable board as a fault"},
               {"--summary", "", "Give only the totals and the problems"}})),
          .run = RunCheck};
}

}  // namespace noughts::cli
