// What a checker says of each line, on the boards where that line alone wins.
#ifndef NOUGHTS_VERIFY_DIAGNOSE_LINE_RECORDS_H_
#define NOUGHTS_VERIFY_DIAGNOSE_LINE_RECORDS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "noughts/checkers/checkers.h"
#include "noughts/verify/diagnose/symptoms.h"

namespace noughts::internal {

class LineRecords {
 public:
  LineRecords(const Game& game, std::span<const Line> lines);

  void Add(size_t line, const Observation& seen, int last_move, bool right);

  // Whether it misses every line that the last move completes in the middle, and whether it sees
  // one that is completed at an end goes by the direction and the end alone.
  bool CountsOneWay() const;

  // The cell outside the line whose mark is its answer every time, if chance cannot explain that.
  std::optional<int> CellThatAnswers(size_t line) const;

 private:
  struct Count {
    uint64_t right = 0;
    uint64_t wrong = 0;
  };

  struct Record {
    Line line;
    Count count;
    std::vector<bool> may_answer;  // For each cell.
  };

  BoardSpec spec_;
  std::vector<Record> records_;
  std::array<std::array<Count, 3>, 5>
      by_last_move_{};  // By direction; at the start, within, at the end.
};

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_DIAGNOSE_LINE_RECORDS_H_
