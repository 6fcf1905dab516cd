// `noughts grade`: a file's moves, held to perfect play.
#ifndef NOUGHTS_SOLVE_GRADE_H_
#define NOUGHTS_SOLVE_GRADE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/notation/reader.h"
#include "noughts/solve/oracle.h"

namespace noughts::internal {

enum class MoveGrade : uint8_t {
  kOptimal,
  kDrawToLoss,
  kWinToDraw,
  kWinToLoss,
  kIllegal,
  kUnreadable,
  kFinished
};

inline constexpr size_t kMoveGrades = 7;

// "optimal", "win_to_draw" and so on.
const char* ToString(MoveGrade grade);

struct GradedRow {
  uint64_t line = 0;
  std::string id;
  std::string board;
  std::string move;  // As it was written.
  MoveGrade grade = MoveGrade::kUnreadable;
  std::string detail;  // Why it is illegal or unreadable.
  int ply = 0;
  std::optional<Cell> cell;
  std::vector<Cell> best_moves;
  double random_share = 0;  // How often a random move would be optimal.
};

struct Grading {
  Game game;
  int base = 1;
  bool base_is_clear = true;
  std::vector<GradedRow> rows;
};

struct GradeOptions {
  std::vector<std::string> move_columns;  // One, or a row's and a column's.
  Starter first = Starter::kX;
  Mark to_move = Mark::kEmpty;  // By default, as the counts say.
  std::optional<int> base;
};

absl::StatusOr<Grading> GradeMoves(Reader& reader, const GradeOptions& options, Oracle& oracle);

}  // namespace noughts::internal

#endif  // NOUGHTS_SOLVE_GRADE_H_
