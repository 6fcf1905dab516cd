// Whether moves are legal plays no part in choosing their columns: leaving out a column could make
// an illegal game look legal, and those are what the user is looking for.

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/detect/choose.h"
#include "noughts/notation/detect/game_row.h"
#include "noughts/notation/formats/column_names.h"

namespace noughts::internal {
namespace {

constexpr size_t kRowsForGames = 2000;
constexpr size_t kToTheEnd = kMaxColumns + 1;

struct GameTrial {
  ColumnMapping mapping;
  size_t lines = 0;  // Covered by the rows that have a move.
  size_t moves = 0;
  int name_rank = 0;
};

GameTrial TryWindow(const Sample& sample, ColumnMapping mapping) {
  GameTrial trial;
  std::vector<WrittenMove> moves;
  mapping.preamble = 0;
  for (const FieldRow& row : sample.rows()) {
    const bool good = DecodeMoves(row, mapping, moves).empty() && !moves.empty();
    if (good) trial.lines += row.lines;
    if (good) trial.moves += moves.size();
    if (trial.lines == 0 && moves.empty() && mapping.format.kind == FileFormat::Kind::kTable) {
      ++mapping.preamble;
    } else if (trial.lines == 0 && mapping.format.kind == FileFormat::Kind::kTable) {
      // Its moves start well and then go wrong: that is a slip, and no header.
      trial.lines = 1;
    }
  }
  if (trial.moves == 0) trial.lines = 0;
  mapping.names = NamesAbove(sample, mapping.preamble, {mapping.window.first});
  if (mapping.window.first < mapping.names.size()) {
    trial.name_rank = GameRank(mapping.names[mapping.window.first]);
  }
  trial.mapping = std::move(mapping);
  return trial;
}

bool NumbersTheRows(const Sample& sample, size_t column, size_t first_row) {
  const std::vector<FieldRow>& rows = sample.rows();
  for (size_t i = first_row + 1; i < rows.size(); ++i) {
    const std::optional<int> before = WholeNumber(Bare(rows[i - 1].field(column)));
    if (!before || WholeNumber(Bare(rows[i].field(column))) != *before + 1) return false;
  }
  return rows.size() >= first_row + 4;
}

// Leaves out the columns at either end that the names or the user say are no moves.
Window Narrowed(const Sample& sample, const ColumnMapping& mapping, const ReadOptions& options) {
  Window window = mapping.window;
  const std::vector<std::string>& names = mapping.names;
  const auto is_move = [](const std::string& name) {
    return GameRank(name) > 0 && BoardRank(name) == 0;
  };
  const auto other = [&](size_t column) {
    if (HasReserved({column}, names, sample.width(), options)) return true;
    if (column >= names.size()) return false;
    const std::string& name = names[column];
    if (Squeezed(name).starts_with("game") || Squeezed(name).starts_with("n")) return true;
    return !is_move(name) && (NamesLabel(name) || NamesSomethingElse(name) ||
                              std::ranges::count_if(names, is_move) > 2);
  };
  while (
      window.first + 1 < sample.width() &&
      (other(window.first) || (window.first == 0 && NumbersTheRows(sample, 0, mapping.preamble)))) {
    ++window.first;
  }
  for (size_t column = window.first + 1; column < sample.width(); ++column) {
    if (other(column)) return {window.first, column - window.first, window.each};
  }
  return window;
}

// The better of reading the rows as they are and letting words, such as a result, end them.
GameTrial TryEndings(const Sample& sample, ColumnMapping mapping) {
  GameTrial plain = TryWindow(sample, mapping);
  mapping.words_follow = true;
  GameTrial worded = TryWindow(sample, mapping);
  return worded.lines > 2 * plain.lines || worded.moves > 2 * plain.moves ? worded : plain;
}

// A header such as "m1,m2" reads as places too, but numbers then cover more lines.
GameTrial TryNotations(const Sample& sample, ColumnMapping mapping) {
  GameTrial numbers = TryEndings(sample, mapping);
  if (numbers.lines * 2 >= sample.rows().size() && numbers.moves > numbers.lines) return numbers;
  mapping.places = true;
  GameTrial places = TryEndings(sample, mapping);
  return places.moves > numbers.moves && places.lines > numbers.lines ? places : numbers;
}

void TrySample(const Sample& sample, ColumnMapping mapping, const ReadOptions& options,
               std::vector<GameTrial>& trials) {
  mapping.format = sample.format();
  mapping.width = sample.width();
  const auto add = [&](Window window) {
    mapping.window = window;
    GameTrial trial = TryNotations(sample, mapping);
    if (window.each == Window::Each::kCell && options.board.empty()) {
      mapping.window = Narrowed(sample, trial.mapping, options);
      trial = TryNotations(sample, mapping);
    }
    if (trial.lines > 0) trials.push_back(std::move(trial));
  };
  if (mapping.format.kind == FileFormat::Kind::kJson) return add({});
  if (mapping.format.kind == FileFormat::Kind::kColumn)
    return add({0, kToTheEnd, Window::Each::kCell});
  if (!options.board.empty()) {
    if (const std::optional<Window> window = NamedWindow(sample, options.board)) add(*window);
    return;
  }
  constexpr size_t kLatestStart = 8;
  const bool columns =
      std::ranges::any_of(sample.rows(), [](auto& row) { return row.fields.size() > 1; });
  for (size_t first = 0; columns && first < std::min(sample.width(), kLatestStart); ++first) {
    add({first, kToTheEnd, Window::Each::kCell});
  }

  for (size_t column = 0; column < std::min(sample.width(), 4 * kLatestStart); ++column)
    add({column});
}

// A column of single numbers is one game, unless some are too large to be moves.
bool IsOneGame(const Sample& sample, int numbers) {
  return !sample.rows().empty() && std::ranges::all_of(sample.rows()[0].fields, [&](auto text) {
    if (WrittenMove::OfPlace(Bare(text))) return true;
    const std::optional<int> number = WholeNumber(Bare(text));
    return number && (numbers > 9 || (*number <= numbers + 1 && Bare(text).size() <= 2));
  });
}

// Cells count from 1, unless counting from 0 makes clearly more games legal.
int BaseOf(const Sample& sample, ColumnMapping mapping, const Game& game) {
  constexpr size_t kLeastLead = 3;
  std::array<size_t, 2> legal{};
  std::vector<WrittenMove> moves;
  for (const FieldRow& row : sample.rows()) {
    if (!DecodeMoves(row, mapping, moves).empty()) continue;
    for (mapping.base = 0; mapping.base < 2; ++mapping.base) {
      Position position(game);
      const auto foul = [&](const WrittenMove& move) {
        return move.TryOn(position, mapping).has_value();
      };
      legal[mapping.base] += std::ranges::none_of(moves, foul) ? 1 : 0;
    }
  }
  return legal[0] >= legal[1] + std::max(kLeastLead, sample.rows().size() / 20) ? 0 : 1;
}

absl::StatusOr<ColumnMapping> MappingOfRecords(const FileFormat& format, Head head,
                                               const ReadOptions& options) {
  const Sample sample(format, {}, head, 1);
  const std::optional<BoardSize> size =
      sample.rows().empty() ? std::nullopt : SizeOfRecord(sample.rows().front());
  if (!size && !options.game.size)
    return absl::InvalidArgumentError("its first game does not give its size; give --size");
  return ColumnMapping{.format = format,
                       .window = {0, kToTheEnd, Window::Each::kCell},
                       .names = {},
                       .size = options.game.size.value_or(size.value_or(BoardSize{})),
                       .alphabet = {}};
}

// Places count their rows from the bottom, so the usual size is only a guess for them.
absl::Status RequirePlacesOn(const Game& game, const Sample& sample, const ColumnMapping& mapping) {
  std::vector<WrittenMove> moves;
  for (const FieldRow& row : sample.rows()) {
    if (!DecodeMoves(row, mapping, moves).empty()) continue;
    for (const WrittenMove& move : moves) {
      if (game.Contains(move.ToCell(Position(game), mapping.base, mapping.pair_base))) continue;
      return absl::OutOfRangeError(absl::StrCat("line ", row.line, ": the move ", move.ToString(),
                                                " is off a board of ", SizeText(game),
                                                "; give --size, or --game gomoku"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ColumnMapping> ChooseGameMapping(Head head, const ReadOptions& options,
                                                GameCache& games) {
  if (const std::optional<FileFormat> format = RecordFormat(head))
    return MappingOfRecords(*format, head, options);
  ColumnMapping start;
  start.size = options.game.size.value_or(start.size);
  start.pair_base = options.base.value_or(0);
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, games.Of(start.size));
  start.move_numbers = MoveNumbers(game);
  const Spelling spelling;
  std::vector<GameTrial> trials;
  absl::Status as_json;
  for (FileFormat& format : JsonFormats(head, spelling, options.board, true)) {
    const Sample sample(std::move(format), spelling, head, kRowsForGames);
    as_json.Update(sample.status());
    if (sample.status().ok()) TrySample(sample, start, options, trials);
  }
  if (trials.empty()) {
    for (FileFormat& format : LineFormats(head, true)) {
      const Sample sample(std::move(format), spelling, head, kRowsForGames);
      NOUGHTS_RETURN_IF_ERROR(sample.status());
      const bool column = sample.format().kind == FileFormat::Kind::kColumn;
      if (column && !IsOneGame(sample, start.move_numbers)) continue;
      if (column) trials.clear();
      // Once a delimiter fits, others would only undo what the header says about the columns.
      const auto fits = [&](const GameTrial& trial) {
        return trial.mapping.width > 1 && trial.lines * 2 >= sample.rows().size() &&
               trial.moves > trial.lines &&
               trial.mapping.format.delimiter != FileFormat::kWideSpaces;
      };
      if (std::ranges::any_of(trials, fits)) continue;
      TrySample(sample, start, options, trials);
    }
  }
  if (trials.empty() || (!as_json.ok() && Bare(head.text).substr(0, 1) == "{")) {
    NOUGHTS_RETURN_IF_ERROR(as_json);
    return absl::NotFoundError(
        "found no list of moves; each row should be cell numbers, such as 5 1 9, or places, such "
        "as h8 i9");
  }

  const size_t most = std::ranges::max_element(trials, {}, &GameTrial::lines)->lines;
  std::erase_if(trials, [&](const GameTrial& trial) { return trial.lines * 2 < most; });
  const auto merit = [](const GameTrial& trial) {
    // "game" may well be the game's number, which has fewer digits than a game has moves.
    return std::tuple(trial.name_rank > 2 && trial.moves > trial.lines, trial.moves, trial.lines);
  };
  ColumnMapping best = std::move(std::ranges::max_element(trials, {}, merit)->mapping);
  const Sample sample(best.format, spelling, head, kRowsForGames);
  best.base = options.base ? *options.base : BaseOf(sample, best, game);
  if (best.places && !options.game.size)
    NOUGHTS_RETURN_IF_ERROR(RequirePlacesOn(game, sample, best));
  return best;
}

}  // namespace noughts::internal
