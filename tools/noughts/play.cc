#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/base/random.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/notation/move_text.h"
#include "noughts/report/results/describe_solution.h"
#include "noughts/solve/solver_access.h"
#include "tools/noughts/command.h"
#include "tools/noughts/common_options.h"
#include "tools/noughts/play_board.h"
#include "tools/noughts/table_option.h"

namespace noughts::cli {
namespace {

using internal::SolverAccess;

enum class Player : uint8_t { kHuman, kRandom, kPerfect };

// What the search is sure of after a move.
std::string Certainty(const internal::ChosenMove& move) {
  if (move.value == Outcome::kInProgress) return "Not sure yet who wins.\n";
  if (move.value == Outcome::kDraw) return "Sure: with best play it is a draw.\n";
  return absl::StrCat(
      "Sure: with best play ", std::string(ToString(move.value)),
      move.plies_to_end ? " in " + internal::Counted(*move.plies_to_end - 1, "more move") : "",
      ".\n");
}

// One game at the console.
class Dialogue {
 public:
  // With `varied`, the perfect player chooses among equal moves at random.
  Dialogue(const Solver& solver, internal::ByPlayer<Player> players, uint64_t seed, bool varied,
           Console& console)
      : solver_(SolverAccess::ForPlay(solver)),
        players_(players),
        random_(seed),
        varied_(varied),
        console_(console),
        history_{Position(solver.game())} {}

  absl::Status Run() {
    console_.Write(Introduction(game()));
    while (position().outcome() == Outcome::kInProgress) {
      console_.Write(absl::StrFormat("\n%s\nTurn %d\n", DrawForPlay(position().ToBoard()),
                                     position().ply() + 1));
      if (players_[position().to_move()] != Player::kHuman) {
        NOUGHTS_RETURN_IF_ERROR(MoveByMachine());
      } else if (!AskHuman()) {
        return absl::OkStatus();
      }
    }
    const Outcome outcome = position().outcome();
    console_.Write(absl::StrCat("\n", DrawForPlay(position().ToBoard()), "\n",
                                outcome == Outcome::kDraw    ? "No winner\n"
                                : outcome == Outcome::kXWins ? "The winner is X\n"
                                                             : "The winner is O\n"));
    return absl::OkStatus();
  }

 private:
  const Game& game() const { return solver_.game(); }
  const Position& position() const { return history_.back(); }

  absl::Status MoveByMachine() {
    const Mark mover = position().to_move();
    const std::vector<Cell> moves = position().LegalMoves();
    internal::ChosenMove move = {moves[random_.Below(moves.size())], Outcome::kInProgress, {}};
    const bool perfect = players_[mover] == Player::kPerfect;
    if (perfect) {
      console_.Flush();
      console_.RestartProgress();
      NOUGHTS_ASSIGN_OR_RETURN(
          move, SolverAccess::ChooseMove(solver_, position(), varied_ ? &random_ : nullptr));
    }
    NOUGHTS_ASSIGN_OR_RETURN(const Position next, position().Play(move.cell));
    history_.push_back(next);
    console_.Write(absl::StrFormat("%s plays %s\n", std::string(ToString(mover)),
                                   NameOfMove(game(), move.cell)));
    // The classic game's dialogue is fixed.
    constexpr int kClassicCells = 9;
    if (perfect && game().cells() > kClassicCells && next.outcome() == Outcome::kInProgress)
      console_.Write(Certainty(move));
    return absl::OkStatus();
  }

  // Asks until the position changes. False if the player quits, or the input ends.
  bool AskHuman() {
    const std::string question =
        absl::StrFormat("Where would you like to place %s (1-%d)? ",
                        std::string(ToString(position().to_move())), internal::MoveNumbers(game()));
    while (const std::optional<std::string> answer = console_.Ask(question)) {
      const std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(*answer));
      if (text == "quit" || text == "exit") {
        console_.Write("The game is left unfinished.\n");
        return false;
      }
      if (text == "?" || text == "hint") {
        ShowHint();
      } else if (text == "help") {
        console_.Write(PlayHelp(game()));
      } else if (text == "undo" ? Undo() : TryMove(text)) {
        return true;
      }
    }
    console_.Write("The input ended before the game did.\n");
    return false;
  }

  // Goes back to the last turn of a person's.
  bool Undo() {
    for (size_t size = history_.size() - 1; size > 0; --size) {
      if (players_[history_[size - 1].to_move()] != Player::kHuman) continue;
      history_.erase(history_.begin() + size, history_.end());
      return true;
    }
    console_.Write("There is no move to take back.\n");
    return false;
  }

  bool TryMove(absl::string_view text) {
    const int numbers = internal::MoveNumbers(game());
    const bool signed_number =
        text.size() > 1 && (text[0] == '+' || text[0] == '-') && absl::ascii_isdigit(text[1]);
    const absl::string_view digits = text.substr(signed_number ? 1 : 0);
    const bool number = !digits.empty() && std::ranges::all_of(digits, absl::ascii_isdigit);
    const std::optional<Cell> cell =
        internal::CellOfText(position(), number && text[0] == '+' ? digits : text);
    Position next = position();
    const std::optional<internal::Foul> foul =
        cell ? internal::TryMove(next, *cell) : internal::Foul::kOffBoard;
    if (!foul) {
      history_.push_back(next);
    } else if (!cell && !number) {
      console_.Write(absl::StrFormat("That is not a number. Type one from 1 to %d.\n", numbers));
    } else if (foul == internal::Foul::kOffBoard) {
      console_.Write(absl::StrFormat("That is out of range. The %ss are 1 to %d.\n",
                                     MoveNoun(game()), numbers));
    } else if (foul == internal::Foul::kColumnFull) {
      console_.Write(absl::StrFormat("Column %d is full. Choose another.\n", cell->col + 1));
    } else if (game().rules().gravity) {
      console_.Write("A stone cannot come to rest there. Type its column.\n");
    } else {
      console_.Write(
          absl::StrFormat("Cell %s is taken. Choose an empty one.\n", NameOfMove(game(), *cell)));
    }
    return !foul;
  }

  void ShowHint() {
    console_.RestartProgress();
    const absl::StatusOr<Analysis> analysis = solver_.Analyze(position());
    if (!analysis.ok()) {
      console_.Write(absl::StrCat("No hint: ", analysis.status().message(), ".\n"));
      return;
    }
    internal::Document hint;
    hint.sections = {internal::DrawValues(position(), *analysis)};
    console_.Show(hint, internal::Format::kText);
    if (analysis->settled()) return;
    console_.RestartProgress();
    if (const auto move = SolverAccess::ChooseMove(solver_, position(), nullptr); move.ok())
      console_.Write(absl::StrCat("Try ", NameOfMove(game(), move->cell), ". ", Certainty(*move)));
  }

  const Solver solver_;
  const internal::ByPlayer<Player> players_;
  internal::Random random_;
  const bool varied_;
  Console& console_;
  std::vector<Position> history_;
};

absl::StatusOr<Exit> RunPlay(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, given.ToGame());
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(game));
  internal::ByPlayer<Player> players;
  const std::vector<std::string> kinds = {"human", "random", "perfect"};
  NOUGHTS_ASSIGN_OR_RETURN(players[Mark::kX], arguments.Choice<Player>("--x", kinds));
  NOUGHTS_ASSIGN_OR_RETURN(players[Mark::kO], arguments.Choice<Player>("--o", kinds));
  NOUGHTS_ASSIGN_OR_RETURN(uint64_t seed, ReadSeed(arguments));
  if (!arguments.Has("--seed") && console.interactive()) {
    seed = std::chrono::system_clock::now().time_since_epoch().count();
  }
  const bool varied = arguments.Has("--seed") || console.interactive();
  NOUGHTS_RETURN_IF_ERROR(Dialogue(solver, players, seed, varied, console).Run());
  return Exit::kFine;
}

}  // namespace

Command PlayCommand() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .example = "noughts play --o perfect",
          .options = WithResourceOptions(
              WithGameOptions({{"--x",
                                "WHO",
                                "Who plays X: human (default), random or perfect",
                                {"human", "random", "perfect"}},
                               {"--o",
                                "WHO",
                                "Who plays O: human (default), random or perfect",
                                {"human", "random", "perfect"}},
                               TableOption(),
                               TimeLimitOption("5, where the game is too large to solve"),
                               {"--seed", "S",
                                "Seed for random moves, and among equal ones (default: the time in "
                                "a terminal, or 1)"}})),
          .run = RunPlay};
}

}  // namespace noughts::cli
