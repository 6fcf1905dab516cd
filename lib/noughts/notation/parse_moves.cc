#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "noughts/engine/moves.h"
#include "noughts/notation/move_text.h"
#include "noughts/notation/notation.h"
#include "noughts/notation/tokens.h"

namespace noughts {
namespace {

// "h8i9" has two moves, and so has "44" where a move has one digit.
std::vector<absl::string_view> SplitMoves(absl::string_view text, bool one_digit) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(text, absl::ByAnyChar(" \t\r\n,;[]"), absl::SkipEmpty());
  std::vector<absl::string_view> moves;
  for (absl::string_view word : words) {
    const bool digits =
        one_digit && words.size() == 1 && std::ranges::all_of(word, absl::ascii_isdigit);
    for (size_t end = 1; !word.empty(); ++end) {
      if (end < word.size() && !digits &&
          !(absl::ascii_isalpha(word[0]) && absl::ascii_isdigit(word[end - 1]) &&
            absl::ascii_isalpha(word[end])))
        continue;
      moves.push_back(word.substr(0, end));
      word.remove_prefix(end);
      end = 0;
    }
  }
  return moves;
}

}  // namespace

std::optional<Cell> internal::CellOfText(const Position& position, absl::string_view text) {
  const Game& game = position.game();
  const bool coordinates = game.layers() == 1 && !text.empty() && absl::ascii_isalpha(text[0]);
  const absl::string_view digits = text.substr(coordinates ? 1 : 0);
  int number = 0;
  if (!std::ranges::all_of(digits, absl::ascii_isdigit) || !absl::SimpleAtoi(digits, &number))
    return std::nullopt;
  if (coordinates) return Cell{game.rows() - number, absl::ascii_tolower(text[0]) - 'a'};
  return internal::MoveOfNumber(position, number - 1);
}

absl::StatusOr<Position> ParseMoves(const Game& game, std::string_view text) {
  const int numbers = internal::MoveNumbers(game);
  Position position(game);
  for (const absl::string_view move : SplitMoves({text.data(), text.size()}, numbers <= 9)) {
    const std::string name =
        absl::StrCat("move ", position.ply() + 1, ", ", internal::Excerpt(move), ", ");
    const std::optional<Cell> cell = internal::CellOfText(position, move);
    if (!cell) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, "is not a ", game.rules().gravity ? "column" : "cell", " from 1 to ",
                       numbers, game.layers() == 1 ? " or a place such as a1" : ""));
    }
    if (const std::optional<internal::Foul> foul = internal::TryMove(position, *cell))
      return absl::InvalidArgumentError(
          absl::StrCat(name, "is illegal: ", std::string(Explain(*foul))));
  }
  return position;
}

}  // namespace noughts
