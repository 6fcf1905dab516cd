#ifndef NOUGHTS_REPORT_RESULTS_DESCRIBE_VERDICT_H_
#define NOUGHTS_REPORT_RESULTS_DESCRIBE_VERDICT_H_

#include <span>
#include <string>
#include <vector>

#include "noughts/report/document.h"
#include "noughts/verify/diagnose/verdict.h"

namespace noughts::internal {

Document Describe(const Verdict& verdict);

// A row for each. `skipped` are the entries of a folder that are no submissions.
Document Describe(std::span<const Verdict> verdicts, const std::vector<std::string>& skipped);

// One line: "OK: right on all 5,478 reachable boards." and so on.
std::string HeadlineOf(const Verdict& verdict);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_DESCRIBE_VERDICT_H_
