#ifndef NOUGHTS_REPORT_FORMATS_CSV_H_
#define NOUGHTS_REPORT_FORMATS_CSV_H_

#include <string>

#include "noughts/report/document.h"

namespace noughts::internal {

// Text that a spreadsheet would run as a formula gets an apostrophe in front.
void AppendCsvRow(const List& row, std::string& out);

std::string RenderCsv(const Table& table);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_FORMATS_CSV_H_
