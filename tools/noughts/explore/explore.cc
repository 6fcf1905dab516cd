#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "tools/noughts/command.h"
#include "tools/noughts/explore/site.h"
#include "tools/noughts/options.h"

namespace noughts::cli {
namespace {

// A file's first game that can be read sets the rules, and is shown first.
absl::StatusOr<Line> ReadGameFile(const Arguments& arguments, const TableAndRules& given,
                                  const Input& input, internal::Value& view) {
  NOUGHTS_RETURN_IF_ERROR(
      RefuseAny(arguments, {MovesOption(), ToMoveOption()}, "does not go with a file"));
  NOUGHTS_ASSIGN_OR_RETURN(ReadOptions options, ReadReadOptions(arguments));
  options.game = given.HintFor(true);
  std::string reading;
  NOUGHTS_ASSIGN_OR_RETURN(const auto games, ReadFewGames(input, options, reading));
  for (const RecordedGame& game : games) {
    if (!game.start) continue;
    view = ViewOfGames(games, reading, game.start->game());
    return Line{*game.start, game.moves};
  }
  return absl::NotFoundError(games.empty()
                                 ? "it holds no game"
                                 : absl::StrCat("line ", games[0].line, ": ", games[0].problem));
}

absl::StatusOr<Line> ReadLine(const Arguments& arguments, const TableAndRules& given,
                              internal::Value& games) {
  if (const std::optional<std::string> word = arguments.Text("BOARD")) {
    NOUGHTS_ASSIGN_OR_RETURN(const Input input, Input::Find(*word, {.game = given.hint()}));
    if (input.is_file()) {
      const absl::StatusOr<Line> line = ReadGameFile(arguments, given, input, games);
      return line.ok() ? line : internal::Blame(input.name(), line.status());
    }
  }
  for (const char* name : {"--board", "--base", "--pairs"}) {
    if (arguments.Has(name))
      return absl::InvalidArgumentError(absl::StrCat(name, " goes with a file"));
  }
  NOUGHTS_ASSIGN_OR_RETURN(const Position position, given.ToPosition(arguments));
  const std::optional<std::string> moves = arguments.Text("--moves");
  if (!moves) return Line{position};
  const Position start(position.game());
  return Line{start, *ParseMoveList(start, *moves)};
}

absl::StatusOr<Home> ReadHome(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  internal::Value games;
  NOUGHTS_ASSIGN_OR_RETURN(Line line, ReadLine(arguments, given, games));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.SolverFor(line.start.game()));
  if (solver.proof() != nullptr && !arguments.Has("BOARD") && !arguments.Has("--moves") &&
      !arguments.Has("--to-move"))
    line = {solver.proof()->checked().position};
  // The folder may be private.
  const std::filesystem::path lines_file = arguments.Text("--lines").value_or("");
  return Home{solver, given.seconds(), line, lines_file.filename(), games};
}

// The browser gets a group of its own, so that Ctrl-C does not end it too.
bool OpenInBrowser(std::string address) {
  std::string program = "xdg-open";
  const std::array<char*, 3> words = {program.data(), address.data(), nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int each : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, each, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  int status = posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return status == 0 && waitpid(child, &status, 0) == child && status == 0;
}

absl::StatusOr<Exit> RunExplore(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const std::optional<int> port,
                           arguments.SmallNumber("--port", 0, UINT16_MAX));
  NOUGHTS_ASSIGN_OR_RETURN(Home home, ReadHome(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const auto server,
                           Server::Listen(ExplorerSite(std::move(home)), port.value_or(0)));
  // It has nothing to save, so it need not wait for a search to unwind.
  for (const int number : {SIGINT, SIGTERM}) {
    if (std::signal(number, [](int) { std::_Exit(0); }) == SIG_ERR)
      return absl::InternalError("cannot handle signals");
  }
  console.Write(server->address() + "\n");
  if (!console.Flush()) return Exit::kFailed;
  console.Note("the page is at that address; Ctrl-C ends it");
  if (!arguments.Has("--no-open")) {
    std::thread([&console, address = server->NewAddressForOneUse()] {
      if (!OpenInBrowser(address)) console.Note("cannot start a browser; open the address in one");
    }).detach();
  }
  server->Run();
  return absl::UnavailableError("the server's socket has failed");
}

}  // namespace

Command ExploreCommand() {
  std::vector<Option> options = {
      {"BOARD", "BOARD", "The position to show (default: the empty board), or a file of games"},
      MovesOption(),
      ToMoveOption(),
      TableOption(),
      ProofOption(),
      TimeLimitOption("60, where the game is too large to solve; for a move, 5"),
      {"--port", "N", "The port on 127.0.0.1 (default 0: any free one)"},
      {"--no-open", "", "Only print the address, and start no browser"},
      {"--base", "0|1", "In a file, the number of the first cell (default 1)"}};
  for (const Option& option : WithReadOptions({})) {
    if (option.name == "--board" || option.name == "--pairs") options.push_back(option);
  }
  return {.name = "explore",
          .summary = "Look at any game in the browser: play, review a game, or walk a proof",
          .example = "noughts explore --game connect4",
          .options = WithResourceOptions(WithGameOptions(options)),
          .run = RunExplore};
}

}  // namespace noughts::cli
