// `noughts grade`: a file's moves, held to perfect play.
#ifndef NOUGHTS_DATA_GRADE_H_
#define NOUGHTS_DATA_GRADE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/notation/reader.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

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
  bool all_settled = true;  // If some move is not, those two are not known.
};

struct GradeOptions {
  std::vector<std::string> move_columns;  // One, or a row's and a column's.
  Starter first = Starter::kX;
  Mark to_move = Mark::kEmpty;  // By default, as the counts say.
  std::optional<int> base;
  bool symbols_given = false;
};

// The grading of one input, which streams.
class Grader {
 public:
  // Works out how moves are numbered from the start of the input. It refuses one whose moves do not
  // fit its boards, since a score would then mean nothing.
  static absl::StatusOr<Grader> Open(Reader& reader, GradeOptions options);

  int base() const { return base_; }
  bool base_is_clear() const { return base_is_clear_; }

  // `visit` returns false to stop. It is an error if no row has a move to grade.
  absl::Status Run(const Solver& solver, const Resources& resources,
                   absl::FunctionRef<bool(const GradedRow&)> visit);

 private:
  struct Playable;

  Grader(Reader& reader, GradeOptions options) : reader_(&reader), options_(std::move(options)) {}

  std::optional<Playable> ReadRow(const Entry& entry, GradedRow& row) const;
  absl::Status ChooseBase();
  absl::Status GradeAll(const std::vector<Playable>& playable, const Solver& solver,
                        std::vector<GradedRow>& rows) const;

  Reader* reader_;
  GradeOptions options_;
  std::vector<size_t> move_columns_;
  std::optional<size_t> id_column_;
  int base_ = 1;
  bool base_is_clear_ = true;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_DATA_GRADE_H_
