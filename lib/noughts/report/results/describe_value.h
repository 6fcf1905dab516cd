#ifndef NOUGHTS_REPORT_RESULTS_DESCRIBE_VALUE_H_
#define NOUGHTS_REPORT_RESULTS_DESCRIBE_VALUE_H_

// The value of a position, as `prove` gives it. What is not settled is null.

#include <optional>
#include <span>
#include <string>

#include "noughts/report/document.h"
#include "noughts/solve/solver.h"

namespace noughts::internal {

Value ValueOrNull(Outcome value);
Value PliesOrNull(std::optional<int> plies);

// "With perfect play, X wins in 5 moves."
std::string PerfectPlay(const Analysis& analysis);

// The game, the position and its value; and with `distance`, plies_to_end.
Record FieldsOfValue(const Position& position, const Analysis& analysis, bool distance);

// `note`, if it is not empty, is a last paragraph.
Document DescribeValue(const Position& position, const Analysis& analysis, bool distance,
                       const std::string& note = "");

struct SizeValue {
  Rules rules;
  Analysis analysis;
};

// The sizes come by layers, then by rows and then by columns, and fill a box.
Document DescribeSizes(std::span<const SizeValue> sizes, bool distance);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_DESCRIBE_VALUE_H_
