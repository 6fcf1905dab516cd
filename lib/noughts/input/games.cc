#include "noughts/input/games.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/input/reader.h"

namespace noughts {
namespace internal {
namespace {

std::string LabelOfGame(const Entry& entry, const ColumnMapping& mapping) {
  if (mapping.format.is_record()) return std::string(entry.row->field(RecordField::kResult));
  std::string label;
  for (size_t i = 0; i < entry.row->fields.size(); ++i) {
    const absl::string_view field = absl::StripAsciiWhitespace(entry.row->fields[i]);
    if (mapping.window.Contains(i) || field.empty()) continue;
    const bool named = i < entry.names->size() && !(*entry.names)[i].empty();
    absl::StrAppend(&label, label.empty() ? "" : ", ", named ? (*entry.names)[i] + ": " : "",
                    field);
  }
  return label;
}

RecordedGame GameOfEntry(const Entry& entry, const ColumnMapping& mapping) {
  RecordedGame game = {
      .line = entry.row->line, .label = LabelOfGame(entry, mapping), .problem = entry.problem};
  if (!game.problem.empty()) return game;
  if (!entry.start) {
    game.problem = "no game reaches its set-up stones";
    return game;
  }
  Position position = game.start.emplace(*entry.start);
  for (const WrittenMove& move : entry.moves) {
    const Cell cell = mapping.CellOf(move, position);
    if (const std::optional<Foul> foul = TryMove(position, cell)) {
      const IllegalMove illegal = {static_cast<int>(game.moves.size()) + 1, move.ToString(), *foul};
      game.problem = "illegal " + illegal.ToString();
      break;
    }
    game.moves.push_back(cell);
  }
  return game;
}

}  // namespace
}  // namespace internal

absl::StatusOr<std::string> ReadGames(const Input& input, ReadOptions options,
                                      const std::function<bool(RecordedGame)>& visit) {
  options.games = true;
  NOUGHTS_ASSIGN_OR_RETURN(auto source, input.Open(options));
  NOUGHTS_ASSIGN_OR_RETURN(const auto reader, internal::Reader::Open(std::move(source), options));
  NOUGHTS_RETURN_IF_ERROR(reader->Read([&](const internal::Entry& entry) {
    return visit(internal::GameOfEntry(entry, reader->mapping()));
  }));
  return reader->Description();
}

}  // namespace noughts
