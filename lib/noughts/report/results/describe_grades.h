// Counts of graded moves, for `grade` and `match`.
#ifndef NOUGHTS_REPORT_RESULTS_DESCRIBE_GRADES_H_
#define NOUGHTS_REPORT_RESULTS_DESCRIBE_GRADES_H_

#include <string>

#include "noughts/data/match.h"
#include "noughts/data/move_grade.h"
#include "noughts/report/document.h"

namespace noughts::internal {

Record FieldsOf(const GradeCounts& counts);
List RecordsByPly(const GradesByPly& grades);
Table TableByPly(std::string title, const GradesByPly& grades);

// "Where the move matters, 9 of 12 moves are optimal (75.0%). ..." A share of all the moves would
// flatter a player who is often lost, and so would one that leaves out unsettled moves.
std::string ShareOfOptimal(const GradeCounts& counts);

Document Describe(const MatchResult& match);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_DESCRIBE_GRADES_H_
