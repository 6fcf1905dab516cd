#include "noughts/data/read_positions.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "noughts/engine/moves.h"

namespace noughts::internal {
namespace {

absl::StatusOr<Position> PositionOfEntry(const Entry& entry, const Reader& reader, bool games) {
  if (!entry.problem.empty()) return absl::InvalidArgumentError(entry.problem);
  if (!games) return Position::FromBoard(*entry.board);
  Position position(entry.board->game());
  for (const WrittenMove& move : entry.moves) {
    if (const std::optional<Foul> foul = move.TryOn(position, reader.mapping())) {
      return absl::InvalidArgumentError(
          absl::StrCat("move ", position.ply() + 1, ", ", move.ToString(),
                       ", is illegal: ", std::string(Explain(*foul))));
    }
  }
  return position;
}

}  // namespace

absl::Status ReadPositions(
    Reader& reader, bool games,
    absl::FunctionRef<bool(uint64_t line, const absl::StatusOr<Position>& position)> visit) {
  return reader.Read([&](const Entry& entry) {
    return visit(entry.row->line, PositionOfEntry(entry, reader, games));
  });
}

}  // namespace noughts::internal
