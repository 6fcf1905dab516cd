#ifndef NOUGHTS_TOOLS_NOUGHTS_DESCRIBE_NEEDS_H_
#define NOUGHTS_TOOLS_NOUGHTS_DESCRIBE_NEEDS_H_

#include "noughts/jobs/plan.h"
#include "noughts/report/document.h"

namespace noughts::internal {

Document Describe(const JobSpec& spec, const Needs& needs);

}  // namespace noughts::internal

#endif  // NOUGHTS_TOOLS_NOUGHTS_DESCRIBE_NEEDS_H_
