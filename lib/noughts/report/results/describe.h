// Results as documents.
#ifndef NOUGHTS_REPORT_RESULTS_DESCRIBE_H_
#define NOUGHTS_REPORT_RESULTS_DESCRIBE_H_

#include <optional>

#include "noughts/census/census.h"
#include "noughts/engine/perft.h"
#include "noughts/engine/position.h"
#include "noughts/report/document.h"
#include "noughts/verify/builtin/verify.h"

namespace noughts::internal {

// With `up_to_ply`, its plies are only the first ones, and it has no totals.
Document Describe(const Census& census, std::optional<int> up_to_ply = std::nullopt);
Document Describe(const Perft& perft, const Position& start, std::optional<int> depth);
Document Describe(const Verification& verification);

// x_wins, o_wins, draws and in_progress.
void AddFields(const Tally& tally, Record& record);

// The columns for those fields, after `first`.
std::vector<Column> WithOutcomeColumns(std::vector<Column> first);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_DESCRIBE_H_
