#include "noughts/classic/classic.h"

#include <array>
#include <ostream>

#include "noughts/base/status_macros.h"
#include "noughts/checkers/checkers.h"
#include "noughts/checkers/scalar.h"
#include "noughts/engine/outcome.h"

namespace noughts::classic {

std::string_view ToString(Verdict verdict) {
  constexpr std::array<std::string_view, 4> kNames = {"", "X", "O", "D"};
  return kNames[static_cast<size_t>(verdict)];
}

std::ostream& operator<<(std::ostream& out, Verdict verdict) { return out << ToString(verdict); }

Verdict GameState(const Board& board) {
  Outcome lines = internal::ScalarChecker(board.game()).Check(internal::GridOf(board));
  if (lines == Outcome::kBoth) lines = internal::WinFor(CompletedLines(board).front().player);
  switch (lines) {
    case Outcome::kXWins:
      return Verdict::kX;
    case Outcome::kOWins:
      return Verdict::kO;
    case Outcome::kDraw:
      return Verdict::kDraw;
    default:
      return Verdict::kNone;
  }
}

absl::StatusOr<Verdict> GameState(const Grid& grid) {
  NOUGHTS_ASSIGN_OR_RETURN(const Board board, ToBoard(grid));
  return GameState(board);
}

void TestTTT(std::ostream& out) {
  constexpr std::array<std::string_view, 4> kMessages = {"NO Win, No Draw", "X wins", "O wins",
                                                         "Draw"};
  const std::array<Grid, 4> grids = {Grid{{"X", "O", ""}, {"X", "O", ""}, {"X", "", "O"}},
                                     Grid{{"O", "", "X"}, {"X", "O", ""}, {"X", "", "O"}},
                                     Grid{{"O", "X", "O"}, {"X", "X", "O"}, {"X", "O", "X"}},
                                     Grid{{"X", "O", ""}, {"X", "O", ""}, {"", "X", "O"}}};
  for (const Grid& grid : grids) out << kMessages[static_cast<size_t>(*GameState(grid))] << '\n';
}

}  // namespace noughts::classic
