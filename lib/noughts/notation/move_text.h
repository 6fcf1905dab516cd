// Moves and games as people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "noughts/engine/position.h"
#include "noughts/notation/observation.h"

namespace noughts::internal {

// A move as it was written. It need not be on the board.
struct WrittenMove {
  int number = 0;  // The cell, or under gravity the column; or the first of a pair.
  std::optional<int> second = std::nullopt;
  bool is_place = false;  // Its row counts from 1 at the bottom, and then its column from 0.
  std::string text = {};  // Where the numbers do not give it.

  // From "5", "1,2", "(1, 2)" or "h8".
  static std::optional<WrittenMove> Parse(absl::string_view text);

  // `base` is the number of the first cell, row or column. Cells count in `order`, if it is given.
  Cell ToCell(const Position& position, int base, Pairs pairs = Pairs::kRowCol,
              const Observer* order = nullptr) const;
  std::string ToString() const;
};

// The words of "4 7 5", "4-7-5", "[4, 7, 5]", "h8i9" or "1. h8 i9 2. h9"; with `one_digit`, also
// of "475".
std::vector<absl::string_view> WordsOfGame(absl::string_view text, bool one_digit);

// Takes "1-0", "0-1" or "1/2-1/2" off the end of a game, and gives it. Empty if it has none.
absl::string_view TakeResult(absl::string_view& game);

// One move, as a number from 1 or as a place. It need not be legal, or even on the board.
std::optional<Cell> CellOfText(const Position& position, absl::string_view text);

}  // namespace noughts::internal
