#include "noughts/notation/move_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/moves.h"
#include "noughts/notation/tokens.h"

namespace noughts {
namespace internal {
namespace {

bool IsDigits(absl::string_view text) { return std::ranges::all_of(text, absl::ascii_isdigit); }

// Where the first move of "4-7-5" or "h8i9" ends.
size_t EndOfMove(absl::string_view word) {
  const bool places =
      word.size() > 2 && absl::ascii_isalpha(word[0]) && IsDigits(word.substr(1, 1));
  size_t end = 1;
  while (end < word.size() && word[end] != '-' && !(places && absl::ascii_isalpha(word[end])))
    ++end;
  return end;
}

}  // namespace

std::optional<WrittenMove> WrittenMove::Parse(absl::string_view text) {
  text = Bare(text);
  if (const std::optional<int> number = WholeNumber(text)) return WrittenMove{*number};
  if ((text.size() == 2 || text.size() == 3) && absl::ascii_isalpha(text[0]) &&
      IsDigits(text.substr(1))) {
    return WrittenMove{WholeNumber(text.substr(1)).value_or(0), absl::ascii_tolower(text[0]) - 'a',
                       true, std::string(text)};
  }
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar(" ,;[]()\"'"), absl::SkipEmpty());
  if (parts.empty() || parts.size() > 2 ||
      !std::ranges::all_of(parts, [](auto part) { return WholeNumber(part).has_value(); }))
    return std::nullopt;
  return WrittenMove{*WholeNumber(parts[0]),
                     parts.size() == 2 ? WholeNumber(parts[1]) : std::nullopt};
}

Cell WrittenMove::ToCell(const Position& position, int base, Pairs pairs,
                         const Observer* order) const {
  const Game& game = position.game();
  if (!second)
    return MoveOfNumber(position,
                        order != nullptr ? order->UsualNumber(number - base) : number - base);
  if (is_place) return {game.rows() - number, *second};
  if (pairs == Pairs::kOffsets) return {game.rows() / 2 + *second, game.cols() / 2 + number};
  return pairs == Pairs::kXY ? Cell{*second - base, number - base}
                             : Cell{number - base, *second - base};
}

std::string WrittenMove::ToString() const {
  if (!text.empty()) return text;
  return second ? absl::StrCat("(", number, ", ", *second, ")") : absl::StrCat(number);
}

absl::string_view TakeResult(absl::string_view& game) {
  game = absl::StripAsciiWhitespace(game);
  const absl::string_view last = game.substr(game.find_last_of(" \t\n,;") + 1);
  if (last != "1-0" && last != "0-1" && last != "1/2-1/2") return "";
  game.remove_suffix(last.size());
  return last;
}

std::vector<absl::string_view> WordsOfGame(absl::string_view text, bool one_digit) {
  const absl::string_view result = TakeResult(text);
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar(" \t\r\n,;|/>[]()'\""), absl::SkipEmpty());
  // NumPy's "[1. 4. 2.]" and "1.0 4.0" have no move numbers.
  const bool numbered = !parts.empty() && absl::StartsWith(parts[0], "1.") &&
                        !std::ranges::all_of(parts, [](absl::string_view part) {
                          return absl::StrContains(part, '.') && WholeNumber(part);
                        });
  one_digit &= parts.size() == 1 && IsDigits(parts[0]) && !absl::StrContains(text, '[');
  std::vector<absl::string_view> words;
  for (absl::string_view part : parts) {
    if (numbered && IsDigits(part.substr(0, part.find('.'))))
      part.remove_prefix(part.rfind('.') + 1);
    while (!part.empty() && part != "-") {
      words.push_back(part.substr(0, one_digit ? 1 : EndOfMove(part)));
      part.remove_prefix(words.back().size());
      if (absl::StartsWith(part, "-")) part.remove_prefix(1);
    }
  }
  if (!result.empty()) words.push_back(result);
  return words;
}

std::optional<Cell> CellOfText(const Position& position, absl::string_view text) {
  const std::optional<WrittenMove> move = WrittenMove::Parse(text);
  if (!move || (move->is_place ? position.game().layers() > 1 : !IsDigits(text)))
    return std::nullopt;
  return move->ToCell(position, 1);
}

}  // namespace internal

absl::StatusOr<std::vector<Cell>> ParseMoveList(const Position& start, std::string_view text) {
  const Game& game = start.game();
  const int numbers = MoveNumbers(game);
  Position position = start;
  std::vector<Cell> cells;
  if (text.find_first_of("()") != std::string_view::npos)
    return absl::InvalidArgumentError("give each move as one number or place, and not as a pair");
  for (const absl::string_view move :
       internal::WordsOfGame({text.data(), text.size()}, numbers <= 9)) {
    const std::string name =
        absl::StrCat("move ", cells.size() + 1, ", ", internal::Excerpt(move), ", ");
    const std::optional<Cell> cell = internal::CellOfText(position, move);
    if (!cell) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, "is not a ", game.rules().gravity ? "column" : "cell", " from 1 to ",
                       numbers, game.layers() == 1 ? " or a place such as a1" : ""));
    }
    if (const std::optional<Foul> foul = TryMove(position, *cell))
      return absl::InvalidArgumentError(
          absl::StrCat(name, "is illegal: ", std::string(Explain(*foul))));
    cells.push_back(*cell);
  }
  return cells;
}

absl::StatusOr<Position> ParseMoves(const Game& game, std::string_view text) {
  Position position(game);
  const absl::StatusOr<std::vector<Cell>> cells = ParseMoveList(position, text);
  if (!cells.ok()) return cells.status();
  for (const Cell cell : *cells) TryMove(position, cell);
  return position;
}

}  // namespace noughts
