#include "noughts/checkers/checkers.h"

#include "noughts/checkers/all_lines.h"
#include "noughts/checkers/masks.h"
#include "noughts/engine/dispatch.h"

namespace noughts {

Outcome Classify(const Board& board) {
  const Outcome lines = internal::WithRules(board.game(), [&]<typename R>(R rules) {
    return internal::CheckBitboard(rules, internal::StonesOf<internal::BitsOf<R>>(board));
  });
  return internal::Judged(board.game(), lines);
}

std::vector<Line> CompletedLines(const Board& board) {
  std::vector<Line> lines;
  internal::AllLines(internal::ShapeOf(board.game())).Find(internal::GridOf(board), lines);
  return lines;
}

}  // namespace noughts
