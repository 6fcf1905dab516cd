// Whether moves are legal plays no part in choosing their columns: leaving out a column could make
// an illegal game look legal, and those are what the user is looking for.

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/engine/moves.h"
#include "noughts/input/detect/choose.h"
#include "noughts/input/detect/rows.h"
#include "noughts/input/formats/column_names.h"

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

// As the header "1,2,3,4,5,6,7,8,9,Winner" does.
bool NumbersTheColumns(const FieldRow& row, BoardSize size) {
  int counted = 1;
  for (size_t i = 1; i < row.fields.size(); ++i) {
    const std::optional<int> before = WholeNumber(Bare(row.fields[i - 1]));
    counted += before && WholeNumber(Bare(row.fields[i])) == *before + 1 ? 1 : 0;
  }
  return counted >= size.rows * size.cols && row.fields.size() > 1 && NamesLabel(row.fields.back());
}

GameTrial TryWindow(const Sample& sample, ColumnMapping mapping) {
  GameTrial trial;
  std::vector<WrittenMove> moves;
  mapping.preamble = 0;
  for (const FieldRow& row : sample.rows()) {
    const bool decoded = DecodeMoves(row, mapping, moves).empty();
    if (trial.lines == 0 && NumbersTheColumns(row, mapping.size)) moves.clear();
    const bool good = decoded && !moves.empty();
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

  if (mapping.format.kind != FileFormat::Kind::kTable) return add({});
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

// A file is one game if each line is a place, a number that is no longer than a move, or a pair on
// the board.
absl::StatusOr<bool> IsOneGame(const Sample& column, const ReadOptions& options, const Game& game) {
  if (column.rows().empty() || !options.board.empty()) return false;
  const int numbers = MoveNumbers(game);
  const int side = options.game.size ? std::max(game.rows(), game.cols()) : Game::kMaxSide;
  size_t pairs = 0;
  bool repeats = false;
  for (const absl::string_view line : absl::StrSplit(column.rows()[0].fields[0], ';')) {
    const std::optional<WrittenMove> move = WrittenMove::Parse(line);
    if (!move || (move->second && std::max(move->number, *move->second) > side) ||
        (!move->second && numbers <= 9 && (move->number > numbers + 1 || Bare(line).size() > 2)))
      return false;
    pairs += move->second && !move->is_place ? 1 : 0;
    repeats |= move->second == move->number || absl::StrContains(line, '(');
  }
  if (pairs == 0 || options.pairs) return true;
  if (pairs < 3 || game.rules().gravity) return false;
  if (repeats) return true;
  return absl::FailedPreconditionError(
      Advice("it can be read in two ways: as one game with a move on each line ({pairs=row-col} or "
             "{pairs=x-y}), or as games of two moves ({board=1-2}); give one of those options"));
}

absl::StatusOr<ColumnMapping> MappingOfRecords(const FileFormat& format, Head head,
                                               const ReadOptions& options, GameCache& games) {
  const Sample sample(format, {}, head, kRowsForGames);
  if (sample.rows().empty()) return absl::InvalidArgumentError("its first game is over a megabyte");
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, GameOfRecord(sample.rows().front(), games));
  ColumnMapping mapping;
  mapping.format = format;
  mapping.window = {RecordField::kMoves};
  mapping.names = format.names;
  mapping.size = BoardSize::Of(game);
  mapping.exact = game.rules().exact;
  if (format.kind == FileFormat::Kind::kPgn) {
    const size_t numbers = TryWindow(sample, mapping).moves;
    mapping.places = true;
    mapping.places = TryWindow(sample, mapping).moves > numbers;
    return ChooseNumbering(sample, mapping, options, game);
  }
  mapping.pairs = Pairs::kXY;
  mapping.base = format.kind == FileFormat::Kind::kPsq ? 1 : 0;
  return mapping;
}

}  // namespace

absl::StatusOr<ColumnMapping> ChooseGameMapping(Head head, const ReadOptions& options,
                                                GameCache& games) {
  if (const std::optional<FileFormat> format = RecordFormat(head, true))
    return MappingOfRecords(*format, head, options, games);
  ColumnMapping start;
  start.size = options.game.size.value_or(start.size);
  NOUGHTS_ASSIGN_OR_RETURN(const Game game, games.Of(start.size));
  start.one_digit = MoveNumbers(game) <= 9;
  const Spelling spelling;
  std::vector<GameTrial> trials;
  absl::Status as_json;
  for (FileFormat& format : JsonFormats(head, spelling, options.board, true)) {
    const Sample sample(std::move(format), spelling, head, kRowsForGames);
    as_json.Update(sample.status());
    if (sample.status().ok()) TrySample(sample, start, options, trials);
  }
  std::vector<FileFormat> formats;
  if (trials.empty()) {
    const Sample column({.kind = FileFormat::Kind::kColumn}, spelling, head, 1);
    NOUGHTS_ASSIGN_OR_RETURN(const bool one_game, IsOneGame(column, options, game));
    const Sample lines({.delimiter = FileFormat::kWholeLine}, spelling, head, kRowsForGames);
    formats = TableFormats(head);
    if (options.board.empty() && GapBetweenPairs(lines, start)) formats = {lines.format()};
    if (one_game) formats = {column.format()};
  }
  std::ranges::stable_partition(
      formats, [](const FileFormat& format) { return format.delimiter != FileFormat::kWholeLine; });
  for (FileFormat& format : formats) {
    const Sample sample(std::move(format), spelling, head, kRowsForGames);
    NOUGHTS_RETURN_IF_ERROR(sample.status());
    // Once a delimiter fits, others would only undo what the header says about the columns.
    const auto fits = [&](const GameTrial& trial) {
      return trial.mapping.width > 1 && trial.lines * 2 >= sample.rows().size() &&
             trial.moves > trial.lines && trial.mapping.format.delimiter != FileFormat::kWideSpaces;
    };
    if (std::ranges::none_of(trials, fits)) TrySample(sample, start, options, trials);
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
  const ColumnMapping& best = std::ranges::max_element(trials, {}, merit)->mapping;
  return ChooseNumbering(Sample(best.format, spelling, head, kRowsForGames), best, options, game);
}

}  // namespace noughts::internal
