#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/document/render.h"
#include "noughts/input/grade_file.h"

namespace noughts::internal {

// Writes the output of `noughts grade` as its rows come, in constant memory.
class GradeWriter {
 public:
  struct Options {
    Format format = Format::kText;
    bool colour = false;
    bool summary = false;  // Its rows are only the mistakes and the problems.
  };

  // Grades an input, and writes all of the output. It gives the writer, for its totals.
  static absl::StatusOr<GradeWriter> Write(
      const Input& input, const ReadOptions& reading, const GradeOptions& grading,
      absl::FunctionRef<absl::StatusOr<Solver>(const Game&)> solver_for, Options options,
      const Resources& resources, const Sink& sink);

  bool has_moves() const { return has_moves_; }

  uint64_t unsettled() const { return grades_.totals.of(MoveGrade::kUnsettled); }

  // Whether any row is illegal or unreadable, or has a wrong value.
  bool has_fault() const { return faults_ > 0; }

 private:
  GradeWriter(const Grader& grader, Options options);

  // These append to `out`.
  void Add(const GradedRow& row, std::string& out);
  void Finish(std::string& out);
  Record RecordOf(const GradedRow& row) const;
  void Start(std::string& out);
  void Keep(const GradedRow& row, bool fault);
  Table TableOfMistakes(std::string title, const std::vector<GradedRow>& rows) const;
  Document Summary() const;

  const Options options_;
  const Game game_;
  const int base_;
  const bool has_moves_;
  const bool has_values_;
  const bool has_games_;
  bool has_chances_;
  GradesByPly grades_;
  uint64_t values_ = 0;
  uint64_t wrong_values_ = 0;
  uint64_t wrong_otherwise_ = 0;
  uint64_t games_ = 0;
  uint64_t games_thrown_away_ = 0;
  std::vector<GradedRow> worst_;  // Or for games, where the first ones were thrown away.
  List problems_;
  uint64_t faults_ = 0;
  bool started_ = false;
  bool wrote_row_ = false;
};

}  // namespace noughts::internal
