#include "noughts/input/graded_rows.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "noughts/base/advice.h"
#include "noughts/base/status_macros.h"
#include "noughts/checkers/checkers.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/game_rules.h"
#include "noughts/engine/moves.h"
#include "noughts/engine/outcome.h"
#include "noughts/input/formats/column_names.h"
#include "noughts/input/labels.h"

namespace noughts::internal {
namespace {

// A number as a spreadsheet may write it: with a typeset minus, and between semicolons with a
// decimal comma.
std::string PlainNumber(absl::string_view field, const FileFormat& format) {
  return absl::StrReplaceAll(field, {{"−", "-"}, {",", format.delimiter == ';' ? "." : ","}});
}

// "win", "loss" and the sign of a number are for `player`.
std::optional<Outcome> ValueOfText(absl::string_view text, Mark player) {
  if (double number = 0; absl::SimpleAtod(Bare(text), &number)) {
    // A spreadsheet's "(1)" is -1.
    const bool unclear_sign = absl::StartsWith(text, "(") && number > 0;
    if (std::isnan(number) || unclear_sign) return std::nullopt;
    return number == 0 ? Outcome::kDraw : WinFor(number > 0 ? player : Opponent(player));
  }
  const LabelWord word = WordOfLabel(text);
  if (word == LabelWord::kDraw) return Outcome::kDraw;
  if (word == LabelWord::kX || word == LabelWord::kO)
    return WinFor(word == LabelWord::kX ? Mark::kX : Mark::kO);
  if (word == LabelWord::kWin || word == LabelWord::kLoss)
    return WinFor(word == LabelWord::kWin ? player : Opponent(player));
  return std::nullopt;
}

void MarkUnreadable(std::string detail, GradedRow& row) {
  row.grade = MoveGrade::kUnreadable;
  row.detail = std::move(detail);
  row.position.reset();
}

void MarkIllegal(std::string_view detail, GradedRow& row) {
  row.grade = MoveGrade::kIllegal;
  row.detail = detail;
}

// The row has its position.
void Choose(Cell cell, GradedRow& row) {
  Position next = row.position.value_or(Position(Game()));
  if (const std::optional<Foul> foul = TryMove(next, cell)) return MarkIllegal(Explain(*foul), row);
  row.chosen = {cell};
  row.legal = 1;
}

}  // namespace

void Reserve(const GradeOptions& options, ReadOptions& reading) {
  const auto& [move_columns, score_columns, value_column, for_mover, after, to_move, answers] =
      options;
  reading.reserved.insert(reading.reserved.end(), move_columns.begin(), move_columns.end());
  if (score_columns) reading.reserved.push_back(*score_columns);
  if (value_column) reading.reserved.push_back(*value_column);
  if (to_move) reading.reserved.push_back(*to_move);
  reading.boards_are_keys = move_columns.empty() && !score_columns && !value_column;
}

GradedRowReader::GradedRowReader(const Reader& reader, GradeOptions options)
    : reader_(&reader),
      options_(std::move(options)),
      observer_(SpellingOf(reader.options()).layout, SpecOf(reader.game()),
                reader.game().rules().gravity),
      pairs_(reader.options().pairs.value_or(Pairs::kRowCol)),
      games_(reader.options().games),
      value_for_mover_(options_.value_for_mover.value_or(IsForMover(observer_.layout()))) {}

absl::StatusOr<GradedRowReader> GradedRowReader::Open(const Reader& reader, GradeOptions options) {
  const int kinds = int{!options.move_columns.empty()} + int{options.score_columns.has_value()} +
                    int{reader.options().games};
  if (kinds > 1)
    return absl::InvalidArgumentError(Advice("give only one of {move}, {scores} and {games=True}"));
  if (options.after && options.move_columns.empty())
    return absl::InvalidArgumentError(Advice("{after=True} goes with {move}"));
  if (options.value_for_mover && !options.value_column)
    return absl::InvalidArgumentError(Advice("{value_for} goes with {value}"));
  if (options.to_move &&
      (reader.options().games || IsForMover(SpellingOf(reader.options()).layout)))
    return absl::InvalidArgumentError(
        Advice("{to_move} is for boards that have X's and O's stones"));

  GradedRowReader rows(reader, std::move(options));
  const GradeOptions& given = rows.options_;
  const std::vector<std::string>& names = reader.mapping().names;
  const size_t width = std::max(reader.mapping().width, names.size());
  const std::string mover = absl::AsciiStrToLower(given.to_move.value_or(""));
  if (mover == "x" || mover == "o") {
    rows.mover_ = mover == "x" ? Mark::kX : Mark::kO;
  } else if (given.to_move) {
    NOUGHTS_ASSIGN_OR_RETURN(rows.mover_column_,
                             RequireColumn(OptionText("to_move"), names, *given.to_move, width));
  }
  if (kinds == 0 && !given.value_column) rows.one_hot_ = reader.mapping().one_hot;
  for (const std::string& wanted : given.move_columns) {
    const std::vector<size_t> range = FindColumns(names, wanted, width);
    if (range.size() > 2 && std::ssize(range) == MoveNumbers(reader.game())) {
      rows.one_hot_ = {range.front(), range.size()};
      break;
    }
    NOUGHTS_ASSIGN_OR_RETURN(rows.move_columns_.emplace_back(),
                             RequireColumn(OptionText("move"), names, wanted, width));
  }
  if (given.value_column) {
    NOUGHTS_ASSIGN_OR_RETURN(rows.value_column_,
                             RequireColumn(OptionText("value"), names, *given.value_column, width));
  }
  rows.has_moves_ = rows.games_ ? !given.value_column : kinds > 0 || !given.value_column;
  rows.id_column_ = FindColumn(names, "id", 0);
  if (given.answers != Answers::kUnsaid && !rows.has_scores())
    return absl::InvalidArgumentError(Advice("{answers} goes with {scores}"));
  if (rows.has_scores()) NOUGHTS_RETURN_IF_ERROR(rows.FindScores());
  return rows;
}

absl::Status GradedRowReader::FindScores() {
  const GradeOptions& given = options_;
  const std::vector<std::string>& names = reader_->mapping().names;
  const size_t width = std::max(reader_->mapping().width, names.size());
  if (!given.score_columns && reader_->mapping().format.take != FileFormat::Take::kKeyItself) {
    return absl::InvalidArgumentError(
        Advice("say which column holds the moves, as in {move=decision}; or give {scores}, {value} "
               "or {games=True}"));
  }
  const std::string wanted = given.score_columns.value_or("value");
  const std::string prefix = given.score_columns ? wanted + "." : "";
  const bool by_key = std::ranges::any_of(names, [&](absl::string_view name) {
    return absl::ConsumePrefix(&name, prefix) && WrittenMove::Parse(name);
  });
  if (by_key) score_prefix_ = prefix;
  score_columns_ = FindColumns(names, wanted, width);
  if (!by_key && score_columns_.empty())
    return RequireColumn(OptionText("scores"), names, wanted, width).status();
  const std::vector<size_t> ordered = InOrderOfNames(names, score_columns_);
  if (ordered != score_columns_ && !absl::StrContains(wanted, ',')) {
    const auto number = [](std::string* text, size_t column) { absl::StrAppend(text, column + 1); };
    return absl::FailedPreconditionError(
        absl::StrCat("its header numbers the scores in another order than that of their columns. "
                     "List the columns in the order of the moves; by their names, that is ",
                     OptionText("scores", absl::StrJoin(ordered, ",", number))));
  }
  return absl::OkStatus();
}

// Under gravity, a move names the top stone of its column.
std::optional<Cell> GradedRowReader::StoneOf(const WrittenMove& move, const Board& board,
                                             int base) const {
  const Game& game = board.game();
  const Cell named = move.ToCell(Position(game), base, pairs_, &observer_);
  if (!game.Contains(named)) return std::nullopt;
  const auto taken = [&](Cell cell) {
    return board.marks()[SpecOf(game).IndexOf(cell)] != Mark::kEmpty;
  };
  Cell top = named;
  while (game.rules().gravity && top.row > 0 && taken({top.row - 1, top.col})) --top.row;
  return taken(top) && (!move.second || top == named) ? std::optional(top) : std::nullopt;
}

std::string GradedRowReader::MoveText(const Entry& entry) const {
  if (one_hot_) {
    const std::optional<int> hot = HotColumn(*entry.row, *one_hot_);
    return hot ? absl::StrCat(*hot) : "not one-hot";
  }
  std::string text;
  for (const size_t column : move_columns_)
    absl::StrAppend(&text, text.empty() ? "" : ",",
                    absl::StripAsciiWhitespace(entry.row->field(column)));
  return text;
}

std::optional<Mark> GradedRowReader::PlayerIn(const Entry& entry, size_t column) const {
  const absl::string_view text = entry.row->field(column);
  const Alphabet& alphabet = reader_->mapping().alphabet;
  for (const Token token :
       {SpellingOf(reader_->options()).TokenOf(text), Spelling().TokenOf(text)}) {
    if (token == kLetterX || token == alphabet.x) return Mark::kX;
    if (token == kLetterO || token == alphabet.o) return Mark::kO;
  }
  return std::nullopt;
}

bool GradedRowReader::NamesLastStone(const Entry& entry, int base) const {
  const std::optional<WrittenMove> move = WrittenMove::Parse(MoveText(entry));
  if (!move || !entry.problem.empty() || entry.board->game() != reader_->game()) return false;
  GradedRow row;
  ReadBoardAfter(*entry.board, *move, base, row);
  return !row.chosen.empty();
}

bool GradedRowReader::SetPosition(Board board, Mark to_move, GradedRow& row) const {
  const auto lead =
      std::ranges::count(board.marks(), Mark::kX) - std::ranges::count(board.marks(), Mark::kO);
  const Starter first = reader_->options().first;
  row.swapped = first == Starter::kO || (first == Starter::kEither && !board.Defects().empty());
  if (to_move != Mark::kEmpty) row.swapped = (lead == 0) == (to_move == Mark::kO);
  if (row.swapped) SwapPlayers(board);
  absl::StatusOr<Position> position = Position::FromBoard(board);
  if (position.ok()) {
    row.ply = position->ply();
    row.position = *std::move(position);
    return true;
  }
  if (row.swapped) SwapPlayers(board);
  row.unreachable = true;
  const std::vector<Defect> defects = board.Defects(row.swapped ? Starter::kO : Starter::kX);
  MarkUnreadable(defects.empty() || defects[0] == Defect::kUndecided
                     ? std::string(position.status().message())
                     : absl::StrCat("no game reaches it: ", std::string(ToString(defects[0])),
                                    Advice("; see {first} and {to_move}")),
                 row);
  return false;
}

// Where the players are not named, or either may start, the stone says who has moved.
void GradedRowReader::ReadBoardAfter(const Board& board, const WrittenMove& move, int base,
                                     GradedRow& row) const {
  const std::optional<Cell> stone = StoneOf(move, board, base);
  row.ply = std::max(
      0,
      static_cast<int>(board.game().cells() - std::ranges::count(board.marks(), Mark::kEmpty)) - 1);
  row.stakes.random_share.reset();
  if (!stone) return MarkIllegal("the board has no stone there that can be the last", row);
  Board before = board;
  const Mark owner =
      std::exchange(Access::MarksOf(before)[SpecOf(board.game()).IndexOf(*stone)], Mark::kEmpty);
  const bool by_stone =
      IsForMover(observer_.layout()) || reader_->options().first == Starter::kEither;
  const auto lead = 2 * std::ranges::count(before.marks(), owner) - row.ply;
  const bool by_turn = !by_stone && row.named_mover == Mark::kEmpty;
  const Mark due = MoverAt(row.ply + (reader_->options().first == Starter::kO ? 1 : 0));
  if ((lead != 0 && lead != -1) || (by_turn && owner != due))
    return MarkIllegal("the stone there is not the last mover's", row);
  if (!SetPosition(before, by_stone ? owner : row.named_mover, row)) return;
  if (owner == MoverAt(row.ply + (row.swapped ? 1 : 0))) return Choose(*stone, row);
  row.position.reset();
  MarkIllegal("the stone there is not the last mover's", row);
}

void GradedRowReader::ReadMove(const Entry& entry, int base, GradedRow& row) const {
  const std::optional<WrittenMove> move = WrittenMove::Parse(row.move);
  if (!move) {
    MarkUnreadable(
        absl::StrCat(
            "the move ", Excerpt(row.move), " is neither a cell nor row,col",
            std::ranges::count(row.move, ',') > 2 ? Advice("; for scores, give {scores}") : ""),
        row);
  } else if (options_.after) {
    ReadBoardAfter(*entry.board, *move, base, row);
  } else if (row.position) {
    Choose(move->ToCell(*row.position, base, pairs_, &observer_), row);
  }
}

WrittenScores GradedRowReader::ScoresOf(const Entry& entry) const {
  WrittenScores scores;
  if (score_prefix_) {
    for (size_t column = 1; column < entry.names->size(); ++column) {
      absl::string_view name = (*entry.names)[column];
      if (!entry.row->field(column).empty() && absl::ConsumePrefix(&name, *score_prefix_))
        scores.Add(name, entry.row->field(column));
    }
  } else if (score_columns_.size() == 1) {
    scores.AddAll(entry.row->field(score_columns_[0]));
  } else {
    for (const size_t column : score_columns_)
      scores.AddNext(PlainNumber(entry.row->field(column), reader_->mapping().format));
  }
  return scores;
}

void GradedRowReader::ReadScores(const Entry& entry, int base, GradedRow& row) const {
  if (!row.position) return;
  const Position& position = *row.position;
  const WrittenScores scores = ScoresOf(entry);
  if (std::string problem = scores.ProblemIn(position.game()); !problem.empty())
    return MarkUnreadable(std::move(problem), row);
  WrittenScores::Top top = scores.TopIn(position, base, &observer_, pairs_);
  if (top.cells.empty()) return MarkIllegal("no legal move has a score", row);
  if (options_.answers != Answers::kUnsaid) {
    const auto chances = scores.ChancesIn(position, options_.answers, base, &observer_, pairs_);
    if (!chances.ok()) return MarkIllegal(std::string(chances.status().message()), row);
    row.chances = *chances;
  }
  row.move = absl::StrCat("score ", top.score);
  row.chosen = std::move(top.cells);
  row.legal = top.legal;
}

void GradedRowReader::ReadValue(const Entry& entry, GradedRow& row) const {
  if (!value_column_ || !row.position) return;
  // A game's moves take up any number of fields, so its value is the last if it is among them.
  const bool last = reader_->mapping().window.Contains(*value_column_);
  const std::string text =
      PlainNumber(last ? entry.row->fields.back() : entry.row->field(*value_column_),
                  reader_->mapping().format);
  row.claimed =
      ValueOfText(text, value_for_mover_ ? MoverAt(row.ply + (row.swapped ? 1 : 0)) : Mark::kX);
  row.claimed_otherwise =
      ValueOfText(text, value_for_mover_ ? Mark::kX : MoverAt(row.ply + (row.swapped ? 1 : 0)));
  if (!row.claimed)
    MarkUnreadable(
        absl::StrCat("the value ", Excerpt(text), " is neither a number nor a known word"), row);
}

// The last row is the game's, and as yet has only its line.
void GradedRowReader::ReadGame(const Entry& entry, std::vector<GradedRow>& rows) const {
  if (!entry.start) return MarkUnreadable("no game reaches its set-up stones", rows.back());
  Position position = *entry.start;
  if (!has_moves_) {
    GradedRow& row = rows.back();
    if (const auto illegal = PlayMoves(entry.moves, reader_->mapping(), position))
      return MarkUnreadable("illegal " + illegal->ToString(), row);
    row.board = position.ToBoard().ToString();
    row.ply = position.ply();
    row.position = position;
    return ReadValue(entry, row);
  }
  if (entry.moves.empty()) return MarkUnreadable("it has no moves", rows.back());
  const GradedRow start = std::move(rows.back());
  rows.pop_back();
  for (const WrittenMove& move : entry.moves) {
    GradedRow& row = rows.emplace_back(start);
    row.board = position.ToBoard().ToString();
    row.move = move.ToString();
    row.ply = position.ply();
    row.position = position;
    Choose(reader_->mapping().CellOf(move, position), row);
    if (row.chosen.empty()) break;
    TryMove(position, row.chosen.front());
  }
  rows.back().ends_game = true;
}

void GradedRowReader::Read(const Entry& entry, int base, std::vector<GradedRow>& rows) const {
  GradedRow& row = rows.emplace_back();
  row.line = entry.row->line;
  if (id_column_) row.id = std::string(Bare(entry.row->field(*id_column_)));
  if (!entry.problem.empty()) return MarkUnreadable(entry.problem, row);
  if (entry.board->game() != reader_->game())
    return MarkUnreadable("it is of another size, or has another rule", row);
  if (games_) return ReadGame(entry, rows);

  row.board = entry.board->ToString();
  row.move = MoveText(entry);
  const bool finished =
      has_moves_ && !options_.after && Classify(*entry.board) != Outcome::kInProgress;
  if (finished) row.grade = MoveGrade::kFinished;
  if (finished && !value_column_) return;
  row.named_mover = mover_column_ ? PlayerIn(entry, *mover_column_).value_or(Mark::kEmpty) : mover_;
  if (mover_column_ && row.named_mover == Mark::kEmpty &&
      Classify(*entry.board) == Outcome::kInProgress)
    return MarkUnreadable(
        "the mover " + Excerpt(entry.row->field(*mover_column_)) + " is neither X nor O", row);
  if (!options_.after && !SetPosition(*entry.board, row.named_mover, row)) return;
  if (has_moves_ && !finished)
    has_scores() ? ReadScores(entry, base, row) : ReadMove(entry, base, row);
  ReadValue(entry, row);
}

}  // namespace noughts::internal
