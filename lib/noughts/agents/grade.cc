#include "noughts/agents/grade.h"

#include <algorithm>

#include "noughts/base/progress.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/outcome.h"

namespace noughts {

const char* ToString(MoveGrade grade) {
  constexpr std::array<const char*, kMoveGrades> kNames = {
      "optimal", "draw_to_loss", "win_to_draw", "win_to_loss",
      "illegal", "unreadable",   "finished",    "unsettled"};
  return kNames[static_cast<size_t>(grade)];
}

void GradesByPly::Add(int ply, MoveGrade grade, Stakes stakes) {
  const bool is_move = grade <= MoveGrade::kIllegal;
  const auto add = [&](GradeCounts& counts) {
    ++counts.by_grade[static_cast<size_t>(grade)];
    if (!is_move) return;
    ++counts.moves;
    counts.lost += grade == MoveGrade::kOptimal && stakes.lost ? 1 : 0;
    counts.indifferent += grade == MoveGrade::kOptimal && stakes.random_share == 1 ? 1 : 0;
    counts.by_chances = counts.by_chances || stakes.chances;
    for (size_t i = 0; i < counts.expected.size(); ++i)
      counts.expected[i] += stakes.chances                    ? (*stakes.chances)[i]
                            : i == static_cast<size_t>(grade) ? 1
                                                              : 0;
    if (!stakes.random_share) counts.random_optimal.reset();
    if (counts.random_optimal) *counts.random_optimal += stakes.random_share.value_or(0);
  };
  add(totals);
  if (is_move) add(plies[ply]);
}

absl::StatusOr<Grades> Grade(const Solver& solver, Player& player,
                             std::span<const Position> positions, const Resources& resources) {
  // Without a table, a batch may cost a sweep.
  const size_t batch = solver.SolvesWholeGame() ? 1 << 15 : 1;
  Grades grades;
  internal::Progress progress(resources, "grade", positions.size());
  for (size_t at = 0; at < positions.size(); at += batch) {
    const auto some = positions.subspan(at, std::min(batch, positions.size() - at));
    NOUGHTS_RETURN_IF_ERROR(internal::AddGrades(solver, player, some, grades));
    if (!progress.Advance(some.size())) return progress.status();
  }
  return grades;
}

namespace internal {

absl::Status AddGrades(const Solver& solver, Player& player, std::span<const Position> positions,
                       Grades& grades) {
  // Where the values come from a search, the player goes first, so that its moves get the time.
  const Solver timed = solver.WithTimeLimit();
  const bool whole = solver.SolvesWholeGame();
  std::vector<Analysis> analyses;
  if (whole) {
    NOUGHTS_ASSIGN_OR_RETURN(analyses, timed.AnalyzeAll(positions));
  }
  std::vector<Turn> turns;
  for (size_t i = 0; i < positions.size(); ++i) {
    if (positions[i].outcome() == Outcome::kInProgress)
      turns.push_back({positions[i], nullptr, whole ? &analyses[i] : nullptr});
  }
  NOUGHTS_ASSIGN_OR_RETURN(const std::vector<Reply> replies, player.Ask(turns));
  if (!whole) {
    std::vector<std::vector<Cell>> played;
    for (auto each = replies.begin(); const Position& position : positions) {
      played.emplace_back();
      if (position.outcome() != Outcome::kInProgress) continue;
      played.back() = MovesToSettle(each->moves, each->chances);
      ++each;
    }
    NOUGHTS_ASSIGN_OR_RETURN(analyses, timed.AnalyzePlayed(positions, played));
  }
  auto reply = replies.begin();
  for (size_t i = 0; i < positions.size(); ++i) {
    const Mark mover = positions[i].to_move();
    MoveGrade& grade = grades.moves.emplace_back(MoveGrade::kFinished);
    Stakes stakes = StakesOf(mover, analyses[i]);
    if (mover != Mark::kEmpty) {
      const Reply& own = *reply++;
      grade =
          own.moves.empty() ? MoveGrade::kIllegal : WorstOf(mover, analyses[i], own.moves).first;
      if (!AddChances(mover, analyses[i], own.chances, stakes)) grade = MoveGrade::kUnsettled;
    }
    grades.counts.Add(positions[i].ply(), grade, stakes);
  }
  return absl::OkStatus();
}

absl::StatusOr<Outcome> ValueAfter(const Solver& solver, const Position& position,
                                   const Analysis& analysis, Cell cell) {
  if (analysis.moves.empty()) return solver.Value(*position.Play(cell));
  return std::ranges::find(analysis.moves, cell, &MoveValue::cell)->value;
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

std::vector<Cell> MovesToSettle(const std::vector<Cell>& moves,
                                std::span<const MoveChance> chances) {
  if (chances.empty()) return moves;
  std::vector<Cell> cells;
  for (const MoveChance& move : chances) cells.push_back(move.cell);
  return cells;
}

bool AddChances(Mark mover, const Analysis& analysis, std::span<const MoveChance> chances,
                Stakes& stakes) {
  GradeChances sums = {};
  for (const MoveChance& move : chances) {
    const MoveGrade grade = WorstOf(mover, analysis, {&move.cell, 1}).first;
    if (grade == MoveGrade::kUnsettled) return false;
    sums[static_cast<size_t>(grade)] += move.chance;
  }
  if (!chances.empty()) stakes.chances = sums;
  return true;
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

}  // namespace internal
}  // namespace noughts
