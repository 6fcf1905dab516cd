// The parts of the results of `noughts check`.
#ifndef NOUGHTS_REPORT_RESULTS_DESCRIBE_CHECK_H_
#define NOUGHTS_REPORT_RESULTS_DESCRIBE_CHECK_H_

#include <string>
#include <vector>

#include "noughts/data/check.h"
#include "noughts/report/document.h"

namespace noughts::internal {

// For a readable row.
Record DescribeCheckedRow(const CheckedRow& row, bool game);
Drawing DrawCheckedRow(const CheckedRow& row, std::string title, bool game);

// For CSV.
List CheckedRowHeadings();
List CheckedRowCells(const std::string& input, const CheckedRow& row);

// Each has a `problem` and its `detail`.
std::vector<Record> ProblemsOf(const CheckedRow& row, bool with_unreachable);

Record DescribeTotals(const CheckTotals& totals);
Table TableOfTotals(const CheckTotals& totals, bool games);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_DESCRIBE_CHECK_H_
