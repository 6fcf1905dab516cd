#include "noughts/notation/notation.h"

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "noughts/base/status_macros.h"

namespace noughts {

absl::StatusOr<Board> ParseBoard(std::string_view text, const GameHint& hint) {
  const std::string whole(text);
  const auto refuse = [&](const std::string& reason) {
    return absl::InvalidArgumentError(
        absl::StrFormat("cannot read the board '%s': %s", whole, reason));
  };
  const std::vector<std::string> rows = absl::StrSplit(absl::AsciiStrToUpper(whole), '/');
  std::vector<Mark> marks;
  for (const std::string& row : rows) {
    if (row.size() != rows.front().size()) return refuse("its rows differ in length");
    for (const char letter : row) {
      const size_t mark = std::string_view(".XO").find(letter);
      if (mark == std::string_view::npos) {
        return refuse(absl::StrFormat("cell %d is not X, O or '.'", marks.size() + 1));
      }
      marks.push_back(static_cast<Mark>(mark));
    }
  }
  const auto side = static_cast<int>(std::lround(std::sqrt(marks.size())));
  const GameHint::Size shown = {static_cast<int>(rows.size()),
                                static_cast<int>(rows.front().size())};
  const GameHint::Size size =
      hint.size.value_or(rows.size() > 1 ? shown : GameHint::Size{side, side});
  if (std::ssize(marks) != int64_t{size.rows} * size.cols ||
      (rows.size() > 1 && shown.rows != size.rows)) {
    return refuse(absl::StrFormat("it is not %dx%d; give its --size, or put '/' between its rows",
                                  size.rows, size.cols));
  }
  NOUGHTS_ASSIGN_OR_RETURN(const Game game,
                           Game::Create(size.rows, size.cols, hint.k, hint.misere));
  return Board::Create(game, std::move(marks));
}

}  // namespace noughts
