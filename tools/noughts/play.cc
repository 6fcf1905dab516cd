#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/board_spec.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/position.h"
#include "noughts/report/results/describe_solution.h"
#include "noughts/solve/back_sweep.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/table_option.h"

namespace noughts::cli {
namespace {

enum class Player : uint8_t { kHuman, kRandom, kPerfect };

// On a large board nobody can keep the numbers in mind, so its empty cells always show theirs.
std::string DrawForPlay(const Board& board, bool numbered) {
  const Game& game = board.game();
  const int width = static_cast<int>(absl::StrCat(game.cells()).size());
  const std::vector<std::string> dashes(game.cols(), std::string(width + 2, '-'));
  std::vector<std::string> rows(game.rows());
  for (int cell = 0; cell < game.cells(); ++cell) {
    const Mark mark = board.marks()[cell];
    std::string text(ToString(mark));
    if (mark == Mark::kEmpty) text = numbered || width > 1 ? absl::StrCat(cell + 1) : "";
    absl::StrAppendFormat(&rows[cell / game.cols()], "%s %*s", cell % game.cols() > 0 ? " |" : "",
                          width, text);
  }
  return absl::StrJoin(rows, "\n" + absl::StrJoin(dashes, "+") + "\n") + "\n";
}

void ShowHint(const Position& position, internal::Oracle& oracle, Console& console) {
  const absl::StatusOr<internal::Analysis> analysis = oracle.AnalyzeOne(position);
  internal::Document hint;
  if (analysis.ok()) {
    hint.sections = {DrawValues(position, *analysis)};
  } else {
    hint.sections = {
        internal::Paragraph{absl::StrCat("No hint: ", analysis.status().message(), ".")}};
  }
  console.Show(hint, internal::Format::kText);
}

// Asks until it gets a legal move, or the input ends.
std::optional<Cell> AskForMove(const Position& position, internal::Oracle& oracle,
                               Console& console) {
  const int cells = position.game().cells();
  const std::string question = absl::StrFormat("Where would you like to place %s (1-%d)? ",
                                               std::string(ToString(position.to_move())), cells);
  while (const std::optional<std::string> answer = console.Ask(question)) {
    const absl::string_view text = absl::StripAsciiWhitespace(*answer);
    int number = 0;
    if (text == "?" || text == "hint") {
      ShowHint(position, oracle, console);
    } else if (!absl::SimpleAtoi(text, &number) &&
               (text.empty() || !std::ranges::all_of(text, absl::ascii_isdigit))) {
      console.Write(absl::StrFormat("That is not a number. Type one from 1 to %d.\n", cells));
    } else if (number < 1 || number > cells) {
      console.Write(absl::StrFormat("That is out of range. The cells are 1 to %d.\n", cells));
    } else if (position.ToBoard().marks()[number - 1] != Mark::kEmpty) {
      console.Write(absl::StrFormat("Cell %d is taken. Choose an empty one.\n", number));
    } else {
      return internal::SpecOf(position.game()).CellAt(number - 1);
    }
  }
  return std::nullopt;
}

absl::StatusOr<Exit> RunPlay(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(TableAndGame given, ReadTable(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  const bool has_table = given.table != nullptr;
  NOUGHTS_ASSIGN_OR_RETURN(auto oracle,
                           internal::Oracle::Create(game, std::move(given.table), resources));
  internal::ByPlayer<Player> players;
  const std::vector<std::string> kinds = {"human", "random", "perfect"};
  NOUGHTS_ASSIGN_OR_RETURN(players[Mark::kX], arguments.Choice<Player>("--x", kinds));
  NOUGHTS_ASSIGN_OR_RETURN(players[Mark::kO], arguments.Choice<Player>("--o", kinds));
  NOUGHTS_ASSIGN_OR_RETURN(uint64_t seed, ReadSeed(arguments));
  if (!arguments.Has("--seed") && console.interactive()) {
    seed = std::chrono::system_clock::now().time_since_epoch().count();
  }
  internal::Random random(seed);
  if (!has_table &&
      (players[Mark::kX] == Player::kPerfect || players[Mark::kO] == Player::kPerfect)) {
    NOUGHTS_RETURN_IF_ERROR(internal::RequireSolvable(game, resources));
  }

  Position position(game);
  console.Write(absl::StrFormat(
      "%d in a row %s. Type ? for a hint. The cells are numbered like this:\n\n%s", game.k(),
      game.misere() ? "loses" : "wins", DrawForPlay(position.ToBoard(), true)));
  while (position.outcome() == Outcome::kInProgress) {
    console.Write(absl::StrFormat("\n%s\nTurn %d\n", DrawForPlay(position.ToBoard(), false),
                                  position.ply() + 1));
    std::optional<Cell> move;
    if (players[position.to_move()] == Player::kHuman) {
      move = AskForMove(position, oracle, console);
      if (!move) {
        console.Write("The input ended before the game did.\n");
        return Exit::kFine;
      }
    } else {
      const std::vector<Cell> moves = position.LegalMoves();
      move = moves[random.Below(moves.size())];
      if (players[position.to_move()] == Player::kPerfect) {
        console.Flush();
        NOUGHTS_ASSIGN_OR_RETURN(const internal::Analysis analysis, oracle.AnalyzeOne(position));
        move = analysis.Choice(position.to_move());
      }
      console.Write(absl::StrFormat("%s plays %d\n", std::string(ToString(position.to_move())),
                                    internal::SpecOf(game).IndexOf(*move) + 1));
    }
    NOUGHTS_ASSIGN_OR_RETURN(position, position.Play(*move));
  }
  const Outcome outcome = position.outcome();
  console.Write(absl::StrCat("\n", DrawForPlay(position.ToBoard(), false), "\n",
                             outcome == Outcome::kDraw    ? "No winner\n"
                             : outcome == Outcome::kXWins ? "The winner is X\n"
                                                          : "The winner is O\n"));
  return Exit::kFine;
}

}  // namespace

Command PlayCommand() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .example = "noughts play --o perfect",
          .options = WithGameOptions(
              {{"--x",
                "WHO",
                "Who plays X: human (default), random or perfect",
                {"human", "random", "perfect"}},
               {"--o",
                "WHO",
                "Who plays O: human (default), random or perfect",
                {"human", "random", "perfect"}},
               TableOption(),
               {"--seed", "S", "Seed for random moves (default: the time in a terminal, or 1)"}}),
          .run = RunPlay};
}

}  // namespace noughts::cli
