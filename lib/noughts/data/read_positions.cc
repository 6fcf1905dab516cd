#include "noughts/data/read_positions.h"

#include <optional>

#include "noughts/base/status_macros.h"

namespace noughts::internal {
namespace {

absl::StatusOr<Position> PositionOfEntry(const Entry& entry, const Reader& reader) {
  if (!entry.problem.empty()) return absl::InvalidArgumentError(entry.problem);
  if (!entry.start) return Position::FromBoard(*entry.board);
  Position position = *entry.start;
  const std::optional<IllegalMove> illegal = PlayMoves(entry.moves, reader.mapping(), position);
  if (!illegal) return position;
  return absl::InvalidArgumentError("illegal " + illegal->ToString());
}

}  // namespace

absl::Status ReadPositions(
    Reader& reader,
    absl::FunctionRef<bool(uint64_t line, const absl::StatusOr<Position>& position)> visit) {
  NOUGHTS_RETURN_IF_ERROR(reader.RequireKnownMover());
  return reader.Read(
      [&](const Entry& entry) { return visit(entry.row->line, PositionOfEntry(entry, reader)); });
}

}  // namespace noughts::internal
