#ifndef NOUGHTS_REPORT_DESCRIBE_EXAM_H_
#define NOUGHTS_REPORT_DESCRIBE_EXAM_H_

#include <span>
#include <string>

#include "noughts/exam/exam.h"
#include "noughts/report/document.h"

namespace noughts::internal {

Document Describe(const Exam& exam);

// A row for each.
Document Describe(std::span<const Exam> exams);

// One line: "OK: right on all 5,478 reachable boards." and so on.
std::string VerdictOf(const Exam& exam);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_DESCRIBE_EXAM_H_
