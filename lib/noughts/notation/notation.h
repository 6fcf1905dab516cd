#ifndef NOUGHTS_NOTATION_NOTATION_H_
#define NOUGHTS_NOTATION_NOTATION_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "noughts/engine/board.h"

namespace noughts {

// What the caller knows of the game that a text's boards belong to.
struct GameHint {
  struct Size {
    int rows;
    int cols;

    friend bool operator==(Size, Size) = default;
  };

  std::optional<Size> size = std::nullopt;  // By default, what the text shows.
  std::optional<int> k = std::nullopt;      // By default, as for Game::Create.
  bool misere = false;
};

// Reads one board in any spelling that `noughts check` takes, such as "XO./XO./X..", "xo xo x  ",
// "[[1, -1, 0], ...]" or a drawing. If its rows are not marked, the cells must fill the hinted size
// or else a square of 3x3 or more.
absl::StatusOr<Board> ParseBoard(std::string_view text, const GameHint& hint = {});

}  // namespace noughts

#endif  // NOUGHTS_NOTATION_NOTATION_H_
