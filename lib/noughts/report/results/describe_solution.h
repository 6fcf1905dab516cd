#ifndef NOUGHTS_REPORT_RESULTS_DESCRIBE_SOLUTION_H_
#define NOUGHTS_REPORT_RESULTS_DESCRIBE_SOLUTION_H_

#include <span>
#include <string>
#include <vector>

#include "noughts/report/document.h"
#include "noughts/report/results/position_rows.h"
#include "noughts/solve/solve.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

Document Describe(const Solution& solution);
Document Describe(const Position& position, const Analysis& analysis,
                  std::span<const Cell> best_line);

// The board, with W, D or L in each empty cell for what a move there gives the mover.
Listing DrawValues(const Position& position, const Analysis& analysis);

// The header and the rows of `positions --solved`.
std::string SolvedHeader(const Game& game, RowFormat format);
void AppendSolved(const Position& position, const Analysis& analysis, RowFormat format,
                  std::string& out);

// By plies to the end, the positions that each player wins.
std::vector<Tally> WinsByDistance(const Solution& solution);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_DESCRIBE_SOLUTION_H_
