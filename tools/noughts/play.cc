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
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/engine/position.h"
#include "noughts/report/results/describe_solution.h"
#include "noughts/solve/best_move.h"
#include "noughts/solve/methods.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/table_option.h"

namespace noughts::cli {
namespace {

enum class Player : uint8_t { kHuman, kRandom, kPerfect };

// On a large board nobody can keep the numbers in mind, so its empty cells always show theirs.
// Under gravity the columns show theirs instead.
std::string DrawForPlay(const Board& board, bool numbered) {
  const Game& game = board.game();
  const bool gravity = game.rules().gravity;
  const int width = static_cast<int>(absl::StrCat(internal::MoveNumbers(game)).size());
  const std::vector<std::string> dashes(game.cols(), std::string(width + 2, '-'));
  const std::string rule = "\n" + absl::StrJoin(dashes, "+") + "\n";
  std::string drawing;
  for (int cell = 0; cell < game.cells(); ++cell) {
    const Mark mark = board.marks()[cell];
    std::string text(ToString(mark));
    if (mark == Mark::kEmpty)
      text = !gravity && (numbered || width > 1) ? absl::StrCat(cell + 1) : "";
    if (cell % game.cols() > 0) {
      drawing += " |";
    } else if (cell > 0) {
      drawing += cell % (game.rows() * game.cols()) == 0 ? "\n\n" : rule;
    }
    absl::StrAppendFormat(&drawing, " %*s", width, text);
  }
  for (int col = 0; gravity && col < game.cols(); ++col)
    absl::StrAppendFormat(&drawing, "%s %*d", col == 0 ? "\n" : "  ", width, col + 1);
  return drawing + "\n";
}

// What a move's number names.
const char* MoveNoun(const Game& game) { return game.rules().gravity ? "column" : "cell"; }

std::string Introduction(const Game& game) {
  const Rules& rules = game.rules();
  const std::string line = rules.shape ? "The shape " + *rules.shape
                           : rules.lines
                               ? "A set from the list"
                               : absl::StrCat(rules.exact ? "Exactly " : "", game.k(), " in a row");
  return absl::StrFormat("%s %s%s. Type ? for a hint. The %ss are numbered like this:\n\n%s", line,
                         rules.misere ? "loses" : "wins", rules.wrap ? ", over the edges too" : "",
                         MoveNoun(game), DrawForPlay(Position(game).ToBoard(), true));
}

void ShowHint(const Position& position, const Solver& solver, Console& console) {
  const absl::StatusOr<Analysis> analysis = solver.Analyze(position);
  internal::Document hint;
  if (analysis.ok()) {
    hint.sections = {internal::DrawValues(position, *analysis)};
  } else {
    hint.sections = {
        internal::Paragraph{absl::StrCat("No hint: ", analysis.status().message(), ".")}};
  }
  console.Show(hint, internal::Format::kText);
}

// Asks until it gets a legal move, or the input ends.
std::optional<Cell> AskForMove(const Position& position, const Solver& solver, Console& console) {
  const Game& game = position.game();
  const int numbers = internal::MoveNumbers(game);
  const std::string question = absl::StrFormat("Where would you like to place %s (1-%d)? ",
                                               std::string(ToString(position.to_move())), numbers);
  while (const std::optional<std::string> answer = console.Ask(question)) {
    const absl::string_view text = absl::StripAsciiWhitespace(*answer);
    int number = 0;
    if (text == "?" || text == "hint") {
      ShowHint(position, solver, console);
    } else if (!absl::SimpleAtoi(text, &number) &&
               (text.empty() || !std::ranges::all_of(text, absl::ascii_isdigit))) {
      console.Write(absl::StrFormat("That is not a number. Type one from 1 to %d.\n", numbers));
    } else if (number < 1 || number > numbers) {
      console.Write(
          absl::StrFormat("That is out of range. The %ss are 1 to %d.\n", MoveNoun(game), numbers));
    } else if (const Cell cell = internal::MoveOfNumber(position, number - 1);
               position.Play(cell).ok()) {
      return cell;
    } else {
      console.Write(game.rules().gravity
                        ? absl::StrFormat("Column %d is full. Choose another.\n", number)
                        : absl::StrFormat("Cell %d is taken. Choose an empty one.\n", number));
    }
  }
  return std::nullopt;
}

absl::StatusOr<Exit> RunPlay(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());

  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.SolverFor(game));
  internal::ByPlayer<Player> players;
  const std::vector<std::string> kinds = {"human", "random", "perfect"};
  NOUGHTS_ASSIGN_OR_RETURN(players[Mark::kX], arguments.Choice<Player>("--x", kinds));
  NOUGHTS_ASSIGN_OR_RETURN(players[Mark::kO], arguments.Choice<Player>("--o", kinds));
  NOUGHTS_ASSIGN_OR_RETURN(uint64_t seed, ReadSeed(arguments));
  if (!arguments.Has("--seed") && console.interactive()) {
    seed = std::chrono::system_clock::now().time_since_epoch().count();
  }
  internal::Random random(seed);
  if (!given.has_table() &&
      (players[Mark::kX] == Player::kPerfect || players[Mark::kO] == Player::kPerfect)) {
    NOUGHTS_RETURN_IF_ERROR(internal::RequireSolvable(game, resources));
  }

  Position position(game);
  console.Write(Introduction(game));
  while (position.outcome() == Outcome::kInProgress) {
    console.Write(absl::StrFormat("\n%s\nTurn %d\n", DrawForPlay(position.ToBoard(), false),
                                  position.ply() + 1));
    std::optional<Cell> move;
    if (players[position.to_move()] == Player::kHuman) {
      move = AskForMove(position, solver, console);
      if (!move) {
        console.Write("The input ended before the game did.\n");
        return Exit::kFine;
      }
    } else {
      const std::vector<Cell> moves = position.LegalMoves();
      move = moves[random.Below(moves.size())];
      if (players[position.to_move()] == Player::kPerfect) {
        console.Flush();
        NOUGHTS_ASSIGN_OR_RETURN(const Analysis analysis, solver.Analyze(position));
        move = internal::BestMove(analysis.moves, position.to_move()).cell;
      }
      console.Write(absl::StrFormat("%s plays %d\n", std::string(ToString(position.to_move())),
                                    internal::NumberOfMove(game, *move) + 1));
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
