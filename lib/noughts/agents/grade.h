// A move, held to perfect play.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "noughts/agents/player.h"

namespace noughts {

enum class MoveGrade : uint8_t {
  kOptimal,
  kDrawToLoss,
  kWinToDraw,
  kWinToLoss,
  kIllegal,
  kUnreadable,
  kFinished,
  kUnsettled  // The search ran out of time.
};

inline constexpr size_t kMoveGrades = 8;

// "optimal", "win_to_draw" and so on.
const char* ToString(MoveGrade grade);

constexpr bool IsMistake(MoveGrade grade) {
  return grade > MoveGrade::kOptimal && grade < MoveGrade::kIllegal;
}

// A share for each of the first four grades, which are those of a legal move.
using GradeChances = std::array<double, 4>;

// What there was to lose in a position.
struct Stakes {
  bool lost = false;                       // For the mover, whatever they play.
  std::optional<double> random_share = 0;  // How often a random move is optimal, if that is known.
  std::optional<GradeChances> chances = std::nullopt;  // Of a player that has given its own.
};

struct GradeCounts {
  std::array<uint64_t, kMoveGrades> by_grade{};
  uint64_t moves = 0;
  uint64_t lost = 0;  // The legal moves in lost positions, which are all optimal.
  std::optional<double> random_optimal = 0;  // Nothing if it is not known.
  uint64_t indifferent = 0;  // Where that is known, the moves in positions where all are optimal.

  // The grades that it would average, and whether any came from chances and not from one move.
  GradeChances expected = {};
  bool by_chances = false;

  uint64_t of(MoveGrade grade) const { return by_grade[static_cast<size_t>(grade)]; }
};

struct GradesByPly {
  GradeCounts totals;
  std::map<int, GradeCounts> plies;

  void Add(int ply, MoveGrade grade, Stakes stakes);
};

struct Grades {
  std::vector<MoveGrade> moves;  // For each position.
  GradesByPly counts;
};

// Asks a player about each position that is in progress, and holds its moves to perfect play. A
// forfeit is kIllegal.
absl::StatusOr<Grades> Grade(const Solver& solver, Player& player,
                             std::span<const Position> positions, const Resources& resources = {});

namespace internal {

// As Grade, for one batch.
absl::Status AddGrades(const Solver& solver, Player& player, std::span<const Position> positions,
                       Grades& grades);

// The value after a legal move: from the analysis, or if that has no moves, from the solver.
absl::StatusOr<Outcome> ValueAfter(const Solver& solver, const Position& position,
                                   const Analysis& analysis, Cell cell);

// From the values before and after the move.
MoveGrade GradeOf(Mark mover, Outcome before, Outcome after);

// Of one or more legal moves, the worst grade and the first move with it. One that is not settled
// may be the worst.
std::pair<MoveGrade, Cell> WorstOf(Mark mover, const Analysis& analysis,
                                   std::span<const Cell> moves);

// The moves that a grade needs the values of.
std::vector<Cell> MovesToSettle(const std::vector<Cell>& moves,
                                std::span<const MoveChance> chances);

// Adds the chance of each grade to the stakes, if there are any chances. False if a move that has
// one is not settled.
bool AddChances(Mark mover, const Analysis& analysis, std::span<const MoveChance> chances,
                Stakes& stakes);

// The analysis need not have the moves.
Stakes StakesOf(Mark mover, const Analysis& analysis);

}  // namespace internal
}  // namespace noughts
