#include <array>
#include <optional>
#include <sstream>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"
#include "noughts/noughts.h"
#include "tools/noughts/command.h"

namespace noughts::cli {
namespace {

absl::StatusOr<Exit> RunGamecheck(const Arguments& arguments, Console& console) {
  constexpr std::array<const char*, 6> kPresets = {"OOOOOOOOO", "XXXXXXXXX", "XOXXXOXOO",
                                                   "XOOOXOXXO", "XOXOXOXOO", "OXOXOXXOX"};
  const std::string title =
      absl::StrCat("the TicTacToe Game Check of \"",
                   internal::Printable(arguments.Text("--name").value_or("Noughts")), "\"!\n");
  int section = 0;
  const auto separate = [&] {
    console.Write(absl::StrCat(++section, std::string(36, '='), ".\n"));
  };
  const auto check = [&](const Board& board, const char* gap) {
    std::ostringstream text;
    text << "GAME " << section << gap << "is as follows:\n";
    classic::Show(board, text);
    classic::CheckWin(board, text);
    console.Write(text.str());
    separate();
  };

  console.Write("Welcome to " + title);
  separate();
  for (const char* preset : kPresets) {
    NOUGHTS_ASSIGN_OR_RETURN(const Board board, ParseBoard(preset));
    check(board, "  ");
  }
  while (true) {
    const std::optional<std::string> text =
        console.Ask("Please enter your game board (* to exit)>");
    if (!text || absl::StripAsciiWhitespace(*text) == "*") break;
    if (const absl::StatusOr<Board> board = ParseBoardOf(Game(), *text); board.ok()) {
      check(*board, " ");
    } else {
      console.Write("That is not a board. Type nine cells, each X, O or '.', such as XO.XO.X..\n");
    }
  }
  separate();
  console.Write("Thank you for playing " + title);
  separate();
  return Exit::kFine;
}

}  // namespace

Command GamecheckCommand() {
  return {.name = "gamecheck",
          .summary = "The classic exercise: list every line on six boards, then on boards you type",
          .example = "noughts gamecheck --name Ada",
          .options = {{"--name", "NAME", "The name in the welcome and the thanks"}},
          .run = RunGamecheck};
}

}  // namespace noughts::cli
