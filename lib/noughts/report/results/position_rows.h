#ifndef NOUGHTS_REPORT_RESULTS_POSITION_ROWS_H_
#define NOUGHTS_REPORT_RESULTS_POSITION_ROWS_H_

#include <cstdint>
#include <string>

#include "noughts/engine/position.h"

namespace noughts::internal {

enum class RowFormat : uint8_t { kText, kCsv, kJsonLines };

// Positions come by the million and need no escaping, so they are written without a Document.
std::string PositionHeader(const Game& game, RowFormat format);
void AppendPosition(const Position& position, RowFormat format, std::string& out);

}  // namespace noughts::internal

#endif  // NOUGHTS_REPORT_RESULTS_POSITION_ROWS_H_
