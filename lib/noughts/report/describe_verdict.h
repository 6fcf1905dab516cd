#ifndef NOUGHTS_REPORT_DESCRIBE_VERDICT_H_
#define NOUGHTS_REPORT_DESCRIBE_VERDICT_H_

#include <span>
#include <string>

#include "noughts/report/document.h"
#include "noughts/verify/diagnose/verdict.h"

namespace noughts::internal {

Document Describe(const Verdict& verdict);

// A row for each.
Document Describe(std::span<const Verdict> verdicts);

// One line: "OK: right on all 5,478 reachable boards." and so on.
std::string HeadlineOf(const Verdict& verdict);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_DESCRIBE_VERDICT_H_
