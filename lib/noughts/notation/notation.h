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
  };

  std::optional<Size> size = std::nullopt;  // By default, what the text shows.
  std::optional<int> k = std::nullopt;      // By default, as for Game::Create.
  bool misere = false;
};

// Reads one board, such as "XO./XO./X..", in either letter case. Without separators, the cells must
// fill the hinted size or else a square.
absl::StatusOr<Board> ParseBoard(std::string_view text, const GameHint& hint = {});

}  // namespace noughts

#endif  // NOUGHTS_NOTATION_NOTATION_H_
