#ifndef NOUGHTS_DATA_READ_POSITIONS_H_
#define NOUGHTS_DATA_READ_POSITIONS_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/engine/position.h"
#include "noughts/notation/reader.h"

namespace noughts::internal {

// Visits each row of a file, in order, with its line and its position or the reason why it has
// none. For games, the position is the last of the row's game. `visit` returns false to stop.
absl::Status ReadPositions(
    Reader& reader,
    absl::FunctionRef<bool(uint64_t line, const absl::StatusOr<Position>& position)> visit);

}  // namespace noughts::internal

#endif  // NOUGHTS_DATA_READ_POSITIONS_H_
