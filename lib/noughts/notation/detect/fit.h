// Whether a guessed reading is good enough to be taken, and if not, why it may be wrong.
#ifndef NOUGHTS_NOTATION_DETECT_FIT_H_
#define NOUGHTS_NOTATION_DETECT_FIT_H_

#include <cstddef>

#include "absl/status/status.h"
#include "noughts/notation/detect/trial.h"

namespace noughts::internal {

// One or two faults are reported, and not explained away by another reading.
inline constexpr size_t kLeastLead = 3;

inline constexpr size_t kMostTitleLines = 20;

// More than slips would explain: over a fifth, and more than two.
constexpr bool IsMany(size_t count, size_t all) { return count > 2 && count * 5 > all; }

// Letters, --symbols and --board always do, unless many stones float; --layout does even then.
bool Fits(const Trial& trial, const ReadOptions& options);

absl::Status RefusePoorFit(const Trial& trial);

// An error if the header numbers the cells in another order than that of their columns.
absl::Status RequireCellsInOrder(const ColumnMapping& mapping);

// An error that names the form, if it is one that is not read.
absl::Status RequireKnownFormat(Head head);

}  // namespace noughts::internal

#endif  // NOUGHTS_NOTATION_DETECT_FIT_H_
