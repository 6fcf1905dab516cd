#include "noughts/input/detect/rows.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/base/advice.h"
#include "noughts/engine/dispatch.h"
#include "noughts/input/formats/column_names.h"

namespace noughts::internal {
namespace {

// What fills a row after its game's last move.
bool IsPadding(absl::string_view text, const ColumnMapping& mapping) {
  const Token token = Spelling().TokenOf(text);
  return token == kBlank || token == kNothing || text == "?" || text == "---" ||
         absl::EqualsIgnoreCase(text, "na") || (token == -1 && mapping.pairs != Pairs::kOffsets);
}

// SGF gives the column and then the row as letters, from the top left.
std::optional<WrittenMove> SgfPoint(absl::string_view text) {
  if (text.size() != 2 || !std::ranges::all_of(text, absl::ascii_islower)) return std::nullopt;
  return WrittenMove{text[0] - 'a', text[1] - 'a', false, std::string(text)};
}

}  // namespace

std::string DecodeMoves(const FieldRow& row, const ColumnMapping& mapping,
                        std::vector<WrittenMove>& moves) {
  moves.clear();
  if (!row.problem.empty()) return row.problem;
  const Window& window = mapping.window;
  const bool sgf = mapping.format.kind == FileFormat::Kind::kSgf;
  std::vector<absl::string_view> words;
  if (window.each == Window::Each::kWhole) {
    words = WordsOfGame(row.field(window.first), mapping.one_digit && !mapping.pairs);
  } else {
    words.reserve(row.fields.size());
    for (size_t i = window.first; i < std::min(window.end(), row.fields.size()); ++i)
      words.push_back(Bare(row.fields[i]));
  }
  const auto parse = [&](absl::string_view word) {
    std::optional<WrittenMove> move = sgf ? SgfPoint(word) : WrittenMove::Parse(word);
    const bool right_kind = move && (mapping.places ? move->is_place : sgf || !move->second);
    if (!right_kind) move.reset();
    return move;
  };
  while (mapping.words_follow && words.size() > 1 && !parse(words.back())) words.pop_back();
  while (!words.empty() && IsPadding(words.back(), mapping)) words.pop_back();
  const bool pairs = mapping.pairs && !sgf;
  for (size_t i = 0; i < words.size(); ++i) {
    std::optional<WrittenMove> move = parse(words[i]);
    if (!move) {
      return absl::StrCat("move ", i / (pairs ? 2 : 1) + 1, " is ", Excerpt(words[i]),
                          ", which is not a ",
                          sgf              ? "point"
                          : mapping.places ? "place such as h8"
                                           : "number");
    }
    if (pairs && i % 2 == 1) {
      moves.back().second = move->number;
    } else {
      moves.push_back(*std::move(move));
    }
  }
  return pairs && words.size() % 2 == 1 ? "its last move is half of a pair" : "";
}

std::string IllegalMove::ToString() const {
  return absl::StrCat("move ", number, ", at ", written, ": ", std::string(Explain(foul)));
}

std::optional<IllegalMove> PlayMoves(std::span<const WrittenMove> moves,
                                     const ColumnMapping& mapping, Position& position) {
  for (int i = 0; i < std::ssize(moves); ++i) {
    if (const std::optional<Foul> foul = TryMove(position, mapping.CellOf(moves[i], position)))
      return IllegalMove{i + 1, moves[i].ToString(), *foul};
  }
  return std::nullopt;
}

absl::StatusOr<Game> GameOfRecord(const FieldRow& row, GameCache& games) {
  const PartialRules& given = games.hint();
  const absl::string_view text = row.field(RecordField::kSize);
  const std::optional<int> cols = WholeNumber(text.substr(0, text.find_first_of(":x")));
  const std::optional<int> rows = WholeNumber(text.substr(text.find_first_of(":x") + 1));
  BoardSize size = given.size.value_or(BoardSize{3, 3});
  if (cols && rows) size = {*rows, *cols};
  if (!text.empty() && (!cols || !rows || size != given.size.value_or(size))) {
    return absl::InvalidArgumentError(
        absl::StrCat("its size is ", Excerpt(text), ", not ",
                     given.size ? SizeText(given.size->spec()) : "a number"));
  }
  // The numbers are those of Gomocup's protocol.
  const std::string rule = Squeezed(row.field(RecordField::kRule));
  const bool exact =
      rule == "1" || absl::StrContains(rule, "standard") || absl::StrContains(rule, "exact");
  if (exact || rule.empty() || rule == "0" || absl::StrContains(rule, "free") || given.rules.k ||
      given.rules.exact)
    return games.Of(size, exact);
  return absl::FailedPreconditionError(
      absl::StrCat("its rule is ", Excerpt(row.field(RecordField::kRule)),
                   Advice(", which Noughts does not play; {k=5} reads it as five or more, and "
                          "{exact=True} as exactly five")));
}

absl::StatusOr<std::optional<Position>> SetUpRecord(const FieldRow& row,
                                                    std::vector<WrittenMove>& moves, Board& board) {
  const Game& game = board.game();
  std::vector<Mark>& marks = Access::MarksOf(board);
  const auto cell_of = [&](const std::optional<WrittenMove>& point) {
    const Cell cell = point ? Cell{point->second.value_or(0), point->number} : Cell{-1, -1};
    return game.Contains(cell) ? std::optional(cell) : std::nullopt;
  };
  for (const absl::string_view stone :
       absl::StrSplit(row.field(RecordField::kSetUp), ' ', absl::SkipEmpty())) {
    // "Baa:cc" is a rectangle of Black's stones.
    const auto from = cell_of(SgfPoint(stone.substr(1, stone.find(':') - 1)));
    const auto to = cell_of(SgfPoint(stone.substr(std::max<size_t>(stone.find(':') + 1, 1))));
    if (!from || !to)
      return absl::InvalidArgumentError("it sets up a stone off the board, at " +
                                        Excerpt(stone.substr(1)));
    for (Cell at = *from; at.row <= to->row; ++at.row) {
      for (at.col = from->col; at.col <= to->col; ++at.col)
        marks[SpecOf(game).IndexOf(at)] =
            static_cast<Mark>(absl::string_view("EBW").find(stone[0]));
    }
  }
  Mark mover = row.field(RecordField::kMover) == "W" ? Mark::kO : Mark::kX;
  const absl::StatusOr<Position> start = Position::FromBoard(board);
  if (start.ok() && (start->to_move() == mover || row.field(RecordField::kMover).empty()))
    return *start;
  for (const WrittenMove& move : std::exchange(moves, {})) {
    const std::optional<Cell> cell = cell_of(move);
    if (!cell || std::exchange(marks[SpecOf(game).IndexOf(*cell)], mover) != Mark::kEmpty)
      return absl::InvalidArgumentError("the move " + move.text + " is not on an empty point");
    mover = Opponent(mover);
  }
  return std::nullopt;
}

}  // namespace noughts::internal
