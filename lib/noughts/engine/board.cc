#include "noughts/engine/board.h"

#include <array>

#include "absl/strings/str_format.h"
#include "noughts/engine/dispatch.h"
#include "noughts/engine/reachability.h"

namespace noughts {

std::string_view ToString(Defect defect) {
  constexpr std::array<std::string_view, internal::kDefectCount> kNames = {
      "too many X",
      "too many O",
      "both have a line",
      "play went on after a win",
      "lines that no single move completes",
      "a stone floats above an empty cell",
      "no order of the moves is legal",
      "the search for an order of the moves gave up"};
  return kNames[static_cast<size_t>(defect)];
}

absl::StatusOr<Board> Board::Create(const Game& game, std::vector<Mark> marks) {
  if (std::ssize(marks) != game.cells()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "a %s board has %d cells, not %d", internal::SizeText(game), game.cells(), marks.size()));
  }
  return Board(game, std::move(marks));
}

std::vector<Defect> Board::Defects(Starter first) const {
  return internal::WithRules(game_, [&]<typename R>(R rules) {
    const auto stones = internal::StonesOf<internal::BitsOf<R>>(*this);
    return internal::DefectsOf(rules, stones, internal::FirstPlayer(rules, stones, first))
        .ToVector();
  });
}

std::string Board::ToString() const {
  std::string text;
  for (int cell = 0; cell < game_.cells(); ++cell) {
    if (cell > 0 && cell % game_.cols() == 0) text += '/';
    if (cell > 0 && cell % (game_.rows() * game_.cols()) == 0) text += '/';
    text += noughts::ToString(marks_[cell]).front();
  }
  return text;
}

}  // namespace noughts
