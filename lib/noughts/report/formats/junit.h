#ifndef NOUGHTS_REPORT_FORMATS_JUNIT_H_
#define NOUGHTS_REPORT_FORMATS_JUNIT_H_

#include <span>
#include <string>

namespace noughts::internal {

struct JunitCase {
  std::string name;
  std::string problem;  // "failure", "error", or nothing if it passed.
  std::string message;
  std::string details;
};

std::string RenderJunit(const std::string& suite, std::span<const JunitCase> cases);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_FORMATS_JUNIT_H_
