#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"
#include "noughts/notation/move_text.h"
#include "noughts/noughts.h"
#include "noughts/report/describe.h"
#include "tools/noughts/command.h"
#include "tools/noughts/options.h"
#include "tools/noughts/play_board.h"
#include "tools/noughts/players.h"

namespace noughts::cli {
namespace {

// What the search is sure of after a move.
std::string Certainty(const MoveValue& move) {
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
  Dialogue(const Solver& solver, Position start, Players players, uint64_t seed, bool varied,
           Console& console)
      : solver_(solver.ForPlay()),
        players_(std::move(players)),
        random_(seed),
        varied_(varied),
        console_(console),
        history_{std::move(start)} {}

  absl::StatusOr<Exit> Run() {
    console_.Write(Introduction(game()));
    while (position().outcome() == Outcome::kInProgress) {
      console_.Write(absl::StrFormat("\n%s\nTurn %d\n", DrawForPlay(position().ToBoard()),
                                     position().ply() + 1));
      if (Player* player = PlayerIn(position())) {
        NOUGHTS_ASSIGN_OR_RETURN(const bool moved, MoveBy(*player));
        if (!moved) return Exit::kFoundFault;
      } else if (!AskHuman()) {
        return Exit::kFine;
      }
    }
    const Outcome outcome = position().outcome();
    console_.Write(absl::StrCat("\n", DrawForPlay(position().ToBoard()), "\n",
                                outcome == Outcome::kDraw    ? "No winner\n"
                                : outcome == Outcome::kXWins ? "The winner is X\n"
                                                             : "The winner is O\n"));
    return Exit::kFine;
  }

 private:
  const Game& game() const { return solver_.game(); }
  const Position& position() const { return history_.back(); }

  Player* PlayerIn(const Position& at) const { return players_[at.ply() % 2].get(); }

  // False if it forfeits the game.
  absl::StatusOr<bool> MoveBy(Player& player) {
    const std::string mover(ToString(position().to_move()));
    const bool perfect = player.name() == "perfect";
    console_.Flush();
    console_.RestartProgress();
    const Turn turn = {position(), varied_ || !perfect ? &random_ : nullptr};
    NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Reply> replies, player.Ask({&turn, 1}));
    const Reply& reply = replies.front();
    if (reply.moves.empty()) {
      console_.Write(
          absl::StrCat(mover, " forfeits the game: ", internal::Printable(reply.detail), "\n"));
      return false;
    }
    NOUGHTS_ASSIGN_OR_RETURN(const Position next, position().Play(reply.moves[0]));
    history_.push_back(next);
    console_.Write(absl::StrCat(mover, " plays ", NameOfMove(game(), reply.moves[0]), "\n"));
    // The classic game's dialogue is fixed.
    constexpr int kClassicCells = 9;
    if ((perfect || reply.value != Outcome::kInProgress) && game().cells() > kClassicCells &&
        next.outcome() == Outcome::kInProgress)
      console_.Write(Certainty({reply.moves[0], reply.value, reply.plies_to_end}));
    return true;
  }

  // Asks until the position changes. False if the player quits, or the input ends.
  bool AskHuman() {
    const std::string question =
        absl::StrFormat("Where would you like to place %s (1-%d)? ",
                        std::string(ToString(position().to_move())), MoveNumbers(game()));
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
      if (PlayerIn(history_[size - 1]) != nullptr) continue;
      history_.erase(history_.begin() + size, history_.end());
      return true;
    }
    console_.Write("There is no move to take back.\n");
    return false;
  }

  bool TryMove(absl::string_view text) {
    const int numbers = MoveNumbers(game());
    const bool signed_number =
        text.size() > 1 && (text[0] == '+' || text[0] == '-') && absl::ascii_isdigit(text[1]);
    const absl::string_view digits = text.substr(signed_number ? 1 : 0);
    const bool number = !digits.empty() && std::ranges::all_of(digits, absl::ascii_isdigit);
    const std::optional<Cell> cell =
        internal::CellOfText(position(), number && text[0] == '+' ? digits : text);
    Position next = position();
    const std::optional<Foul> foul = cell ? noughts::TryMove(next, *cell) : Foul::kOffBoard;
    if (!foul) {
      history_.push_back(next);
    } else if (!cell && !number) {
      console_.Write(absl::StrFormat("That is not a number. Type one from 1 to %d.\n", numbers));
    } else if (foul == Foul::kOffBoard) {
      console_.Write(absl::StrFormat("That is out of range. The %ss are 1 to %d.\n",
                                     MoveNoun(game()), numbers));
    } else if (foul == Foul::kColumnFull) {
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
    if (const auto move = solver_.ChooseMove(position()); move.ok())
      console_.Write(absl::StrCat("Try ", NameOfMove(game(), move->cell), ". ", Certainty(*move)));
  }

  const Solver solver_;
  const Players players_;
  Random random_;
  const bool varied_;
  Console& console_;
  std::vector<Position> history_;
};

absl::StatusOr<Exit> RunPlay(const Arguments& arguments, Console& console) {
  NOUGHTS_ASSIGN_OR_RETURN(const Resources resources, ReadResources(arguments, console));
  NOUGHTS_ASSIGN_OR_RETURN(const TableAndRules given, TableAndRules::Read(arguments, resources));
  NOUGHTS_ASSIGN_OR_RETURN(const Position start, given.ToPosition(arguments));
  NOUGHTS_ASSIGN_OR_RETURN(const Solver solver, given.TimedSolverFor(start.game()));
  NOUGHTS_ASSIGN_OR_RETURN(Players players, ReadPlayers("human", arguments, solver, console));
  NOUGHTS_ASSIGN_OR_RETURN(uint64_t seed, ReadSeed(arguments));
  if (!arguments.Has("--seed") && console.interactive()) {
    seed = std::chrono::system_clock::now().time_since_epoch().count();
  }
  const bool varied = arguments.Has("--seed") || console.interactive();
  return Dialogue(solver, start, std::move(players), seed, varied, console).Run();
}

}  // namespace

Command PlayCommand() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .example = "noughts play --o perfect",
          .options = WithResourceOptions(WithGameOptions(WithPlayerOptions(
              "human", {{"--moves", "LIST",
                         "Start after these moves: 5,1,9 or h8,i9, or columns as in 4453"},
                        TableOption(),
                        ProofOption(),
                        TimeLimitOption("5, where the game is too large to solve"),
                        {"--seed", "S",
                         "Seed for random moves, and among equal ones (default: the time in "
                         "a terminal, or 1)"}}))),
          .run = RunPlay};
}

}  // namespace noughts::cli
