// `noughts grade`: a file's moves and values, held to perfect play.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/input/graded_rows.h"
#include "noughts/input/reader.h"
#include "noughts/solver/solver.h"

namespace noughts::internal {

// The grading of one input, which streams.
class Grader {
 public:
  // Works out how moves are numbered from the start of the input. It refuses one whose moves do not
  // fit its boards, since a score would then mean nothing.
  static absl::StatusOr<Grader> Open(std::unique_ptr<Source> source, ReadOptions reading,
                                     const GradeOptions& options);

  const Reader& reader() const { return *reader_; }
  const GradedRowReader& rows() const { return rows_; }
  int base() const { return base_; }

  // For the user: how it reads the moves and the values. It may be empty.
  std::string Description() const;

  // `visit` returns false to stop. It is an error if no row has anything to grade.
  absl::Status Run(const Solver& solver, const Resources& resources,
                   absl::FunctionRef<bool(const GradedRow&)> visit);

 private:
  Grader(std::unique_ptr<Reader> reader, GradedRowReader rows)
      : reader_(std::move(reader)), rows_(std::move(rows)) {}

  absl::Status RequireMovers() const;
  absl::Status ChooseBase();
  absl::Status RequireRightMover(std::span<const GradedRow> rows, const Solver& solver) const;
  absl::Status GradeAll(std::span<GradedRow> rows, const Solver& solver) const;

  std::unique_ptr<Reader> reader_;
  GradedRowReader rows_;
  int base_ = 1;
  bool base_matters_ = false;
};

}  // namespace noughts::internal
