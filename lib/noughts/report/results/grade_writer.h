#ifndef NOUGHTS_REPORT_RESULTS_GRADE_WRITER_H_
#define NOUGHTS_REPORT_RESULTS_GRADE_WRITER_H_

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "noughts/data/grade.h"
#include "noughts/report/formats/render.h"

namespace noughts::internal {

// Writes the output of `noughts grade` as its rows come, in constant memory.
class GradeWriter {
 public:
  struct Options {
    Game game;
    int base = 1;
    Format format = Format::kText;
    bool colour = false;
    bool summary = false;  // Its rows are only the mistakes and the problems.
  };

  explicit GradeWriter(Options options) : options_(std::move(options)) {}

  // These append to `out`.
  void Add(const GradedRow& row, std::string& out);
  void Finish(std::string& out);

  uint64_t unsettled() const {
    return totals_.by_grade[static_cast<size_t>(MoveGrade::kUnsettled)];
  }

  // Whether any row is illegal or unreadable.
  bool has_fault() const { return faults_ > 0; }

 private:
  struct Counts {
    std::array<uint64_t, kMoveGrades> by_grade{};
    uint64_t moves = 0;
    double random_optimal = 0;
    bool all_settled = true;

    void Add(const GradedRow& row);
    Record Fields() const;
  };

  void Start(std::string& out);
  Document Summary(const List& plies) const;

  Options options_;
  Counts totals_;
  std::map<int, Counts> by_ply_;
  std::vector<GradedRow> worst_;
  List problems_;
  uint64_t faults_ = 0;
  bool started_ = false;
  bool wrote_row_ = false;
};

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_GRADE_WRITER_H_
