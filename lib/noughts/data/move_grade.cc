#include "noughts/data/move_grade.h"

#include <algorithm>

#include "noughts/engine/outcome.h"

namespace noughts::internal {

const char* ToString(MoveGrade grade) {
  constexpr std::array<const char*, kMoveGrades> kNames = {
      "optimal", "draw_to_loss", "win_to_draw", "win_to_loss",
      "illegal", "unreadable",   "finished",    "unsettled"};
  return kNames[static_cast<size_t>(grade)];
}

MoveGrade GradeOf(Mark mover, Outcome before, Outcome after) {
  if (before == Outcome::kInProgress || after == Outcome::kInProgress) return MoveGrade::kUnsettled;
  if (before == after) return MoveGrade::kOptimal;
  if (WorthTo(mover, before) == 1) return MoveGrade::kDrawToLoss;
  return after == Outcome::kDraw ? MoveGrade::kWinToDraw : MoveGrade::kWinToLoss;
}

std::pair<MoveGrade, Cell> WorstOf(Mark mover, const Analysis& analysis,
                                   std::span<const Cell> moves) {
  std::pair worst(MoveGrade::kOptimal, moves.front());
  for (const Cell cell : moves) {
    const MoveGrade grade = GradeOf(
        mover, analysis.value, std::ranges::find(analysis.moves, cell, &MoveValue::cell)->value);
    if (grade > worst.first) worst = {grade, cell};
  }
  return worst;
}

Stakes StakesOf(Mark mover, const Analysis& analysis) {
  Stakes stakes = {analysis.value == WinFor(Opponent(mover)), std::nullopt};
  if (analysis.settled() && !analysis.moves.empty()) {
    stakes.random_share =
        static_cast<double>(std::ranges::count(analysis.moves, analysis.value, &MoveValue::value)) /
        static_cast<double>(analysis.moves.size());
  }
  return stakes;
}

void GradesByPly::Add(int ply, MoveGrade grade, Stakes stakes) {
  const bool is_move = grade <= MoveGrade::kIllegal;
  const auto add = [&](GradeCounts& counts) {
    ++counts.by_grade[static_cast<size_t>(grade)];
    if (!is_move) return;
    ++counts.moves;
    counts.lost += grade == MoveGrade::kOptimal && stakes.lost ? 1 : 0;
    counts.indifferent += grade == MoveGrade::kOptimal && stakes.random_share == 1 ? 1 : 0;
    if (!stakes.random_share) counts.random_optimal.reset();
    if (counts.random_optimal) *counts.random_optimal += stakes.random_share.value_or(0);
  };
  add(totals);
  if (is_move) add(plies[ply]);
}

}  // namespace noughts::internal
