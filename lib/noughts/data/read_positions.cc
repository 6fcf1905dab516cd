#include "noughts/data/read_positions.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "noughts/data/check.h"

namespace noughts::internal {
namespace {

absl::StatusOr<Position> PositionOfEntry(const Entry& entry, const Reader& reader) {
  if (!entry.problem.empty()) return absl::InvalidArgumentError(entry.problem);
  if (!reader.options().games) return Position::FromBoard(*entry.board);
  Position position(entry.board->game());
  const std::optional<IllegalMove> illegal = PlayMoves(entry, reader.mapping(), position);
  if (!illegal) return position;
  return absl::InvalidArgumentError(absl::StrCat("move ", illegal->number, ", ", illegal->written,
                                                 ", is illegal: ", illegal->reason));
}

}  // namespace

absl::Status ReadPositions(
    Reader& reader,
    absl::FunctionRef<bool(uint64_t line, const absl::StatusOr<Position>& position)> visit) {
  return reader.Read(
      [&](const Entry& entry) { return visit(entry.row->line, PositionOfEntry(entry, reader)); });
}

}  // namespace noughts::internal
