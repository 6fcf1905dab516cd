#include "tools/noughts/play_board.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "noughts/engine/game_rules.h"

namespace noughts::cli {
namespace {

// Numbers of three digits would not fit a terminal.
bool HasLetters(const Game& game) { return game.layers() == 1 && MoveNumbers(game) > 99; }

std::string DrawWithLetters(const Board& board) {
  const Game& game = board.game();
  std::string letters = "  ";
  for (int col = 0; col < game.cols(); ++col) absl::StrAppendFormat(&letters, " %c", 'a' + col);
  std::string drawing = letters;
  for (int cell = 0; cell < game.cells(); ++cell) {
    if (cell % game.cols() == 0)
      absl::StrAppendFormat(&drawing, "\n%2d", game.rows() - cell / game.cols());
    absl::StrAppend(&drawing, " ", std::string(ToString(board.marks()[cell])));
  }
  return absl::StrCat(drawing, "\n", letters, "\n");
}

}  // namespace

const char* MoveNoun(const Game& game) { return game.rules().gravity ? "column" : "cell"; }

std::string NameOfMove(const Game& game, Cell cell) {
  const int number = NumberOfMove(game, cell) + 1;
  return HasLetters(game)
             ? absl::StrFormat("%d (%c%d)", number, 'a' + cell.col, game.rows() - cell.row)
             : absl::StrCat(number);
}

// Beyond nine cells nobody can keep the numbers in mind, so the empty cells always show theirs.
// Under gravity the columns show theirs instead.
std::string DrawForPlay(const Board& board, bool numbered) {
  const Game& game = board.game();
  if (HasLetters(game)) return DrawWithLetters(board);
  const bool gravity = game.rules().gravity;
  const int width = static_cast<int>(absl::StrCat(MoveNumbers(game)).size());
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

std::string Introduction(const Game& game) {
  const std::string moves =
      HasLetters(game) ? "A move is a letter and a number, such as a1:"
                       : absl::StrFormat("The %ss are numbered like this:", MoveNoun(game));
  return absl::StrFormat("%s Type ? for a hint%s. %s\n\n%s", internal::RulesOf(game).Explain(),
                         game == Game() ? "" : ", or help", moves,
                         DrawForPlay(Position(game).ToBoard(), true));
}

std::string PlayHelp(const Game& game) {
  return absl::StrFormat(
      "Type a %s from 1 to %d%s, or one of these:\n"
      "  ? or hint  what is known of each move\n"
      "  undo       take back your last move\n"
      "  help       this list\n"
      "  quit       end the game\n",
      MoveNoun(game), MoveNumbers(game),
      game.layers() == 1 && !game.rules().gravity ? ", a place such as a1 (the bottom left)" : "");
}

}  // namespace noughts::cli
