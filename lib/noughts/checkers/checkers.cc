#include "noughts/checkers/checkers.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "noughts/checkers/all_lines.h"
#include "noughts/engine/dispatch.h"

namespace noughts {

Outcome Classify(const Board& board) {
  const Outcome lines = internal::WithRules(board.game(), [&]<typename R>(R rules) {
    return rules->LinesOf(internal::StonesOf<internal::BitsOf<R>>(board));
  });
  return internal::WinnerOf(board.game(), lines);
}

std::vector<Line> CompletedLines(const Board& board) {
  std::vector<Line> lines;
  internal::AllLines(board.game()).Find(internal::GridOf(board), lines);
  std::erase_if(lines, [&](const Line& line) {
    return internal::WinnerOf(board.game(), internal::WinFor(line.player)) == Outcome::kInProgress;
  });
  return lines;
}

std::string LineName(const Game& game, const Line& line) {
  if (game.rows() == game.k() && game.cols() == game.k() && internal::RulesOf(game).plain_lines()) {
    if (line.direction == Direction::kRow) return absl::StrCat("row ", line.first.row + 1);
    if (line.direction == Direction::kColumn) return absl::StrCat("column ", line.first.col + 1);
    return line.direction == Direction::kDiagonal ? "diagonal 1" : "diagonal 2";
  }
  constexpr std::array<const char*, 5> kNames = {"row ", "column ", "diagonal ", "anti-diagonal ",
                                                 "line "};
  const internal::BoardSpec spec = internal::SpecOf(game);
  return absl::StrCat(kNames[static_cast<size_t>(line.direction)], spec.IndexOf(line.first) + 1,
                      "-", spec.IndexOf(line.last) + 1);
}

}  // namespace noughts
