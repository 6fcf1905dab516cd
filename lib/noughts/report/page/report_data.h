#ifndef NOUGHTS_REPORT_PAGE_REPORT_DATA_H_
#define NOUGHTS_REPORT_PAGE_REPORT_DATA_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/census/endings.h"
#include "noughts/solve/longest_win.h"
#include "noughts/solve/solve.h"

namespace noughts::internal {

// All that `noughts report` shows of a game.
struct ReportData {
  static constexpr int kMaxExploredCells = 12;

  Census census;
  // By ply, the chance that random play ends there with each outcome, out of CommonDenominator.
  std::vector<GameCount> random_lengths;
  std::optional<Solution> solution;
  std::string why_unsolved;
  std::optional<LongestWin> longest_win;
  std::string why_no_longest_win;
  std::vector<Ending> endings;
  std::string why_no_endings;

  // Up to kMaxExploredCells, a letter for each board by its base-3 number, in which cell i is
  // digit i, X is 1 and O is 2. It is x, o or d for the value of a position in progress, X, O or D
  // for a finished game, and a dot where no game reaches the board.
  std::string values;
};

// A part that does not fit in memory is left out, with the reason, as long as some census fits.
absl::StatusOr<ReportData> GatherReportData(const Game& game, const Resources& resources);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_PAGE_REPORT_DATA_H_
