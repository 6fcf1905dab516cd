#include "noughts/classic/classic.h"

#include <algorithm>
#include <ostream>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "noughts/checkers/checkers.h"

namespace noughts::classic {
namespace {

bool Holds(const Board& board, Mark player, std::string_view name) {
  return std::ranges::any_of(CompletedLines(board), [&](const Line& line) {
    return line.player == player && LineName(board.game(), line) == name;
  });
}

}  // namespace

void Show(const Board& board, std::ostream& out) {
  out << absl::StrReplaceAll(board.ToString(), {{"/", "\n"}}) << '\n';
}

void CheckWin(const Board& board, std::ostream& out) {
  const std::vector<Line> lines = CompletedLines(board);
  for (const Line& line : lines) {
    out << line.player << " won by " << LineName(board.game(), line) << '\n';
  }
  if (!lines.empty()) return;
  out << (std::ranges::count(board.marks(), Mark::kEmpty) == 0 ? "It is a tie.\n"
                                                               : "No winner yet.\n");
}

bool WinRow1(const Board& board, Mark player) { return Holds(board, player, "row 1"); }
bool WinRow2(const Board& board, Mark player) { return Holds(board, player, "row 2"); }
bool WinRow3(const Board& board, Mark player) { return Holds(board, player, "row 3"); }
bool WinCol1(const Board& board, Mark player) { return Holds(board, player, "column 1"); }
bool WinCol2(const Board& board, Mark player) { return Holds(board, player, "column 2"); }
bool WinCol3(const Board& board, Mark player) { return Holds(board, player, "column 3"); }
bool WinDia1(const Board& board, Mark player) { return Holds(board, player, "diagonal 1"); }
bool WinDia2(const Board& board, Mark player) { return Holds(board, player, "diagonal 2"); }

}  // namespace noughts::classic
