#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "noughts/engine/board.h"
#include "noughts/engine/game.h"
#include "noughts/rules/board_spec.h"

namespace noughts {

// A board's size as a text has it, with its layers one below the other.
struct BoardSize {
  int rows;  // Of all the layers.
  int cols;
  int layers = 1;

  static BoardSize Of(const Game& game) {
    return {game.layers() * game.rows(), game.cols(), game.layers()};
  }
  internal::BoardSpec spec() const { return {rows / layers, cols, 0, layers}; }
  friend auto operator<=>(BoardSize, BoardSize) = default;
};

// The rules as far as a user has given them. The size may be left to the text that is read.
struct PartialRules {
  std::optional<BoardSize> size = std::nullopt;
  Rules rules = {};                           // Its size is not used.
  std::vector<std::string> line_places = {};  // "FILE:LINE" for each of its lines, if it has one.

  static PartialRules Of(const Game& game) { return {BoardSize::Of(game), game.rules()}; }

  // Takes from `usual` all that it does not say itself, but the size.
  void AddDefaults(const Rules& usual);

  // Fails if the rules make no game at their size; or with none, at the largest.
  absl::Status Check() const {
    return ToGame(size.value_or(BoardSize{Game::kMaxSide, Game::kMaxSide})).status();
  }

  absl::StatusOr<Game> ToGame(BoardSize board) const;
  // By default, of 3x3.
  absl::StatusOr<Game> ToGame() const { return ToGame(size.value_or(BoardSize{3, 3})); }
};

}  // namespace noughts
