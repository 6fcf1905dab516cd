#ifndef NOUGHTS_NOTATION_LINES_FILE_H_
#define NOUGHTS_NOTATION_LINES_FILE_H_

#include <string>

#include "absl/status/status.h"
#include "noughts/notation/rules_hint.h"

namespace noughts::internal {

// Sets the hint's lines from a file in which each row, or each innermost list, is a winning set of
// cell numbers. It may have a header of words, and comments after '#'. Errors give the file and
// line.
absl::Status ReadLinesFile(const std::string& path, RulesHint& hint,
                           const std::string& encoding = "");

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_LINES_FILE_H_
