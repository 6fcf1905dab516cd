// The values of --board-as: the ways in which code lays a board out.
#pragma once

#include <string>
#include <vector>

#include "noughts/engine/game.h"
#include "noughts/foreign/conventions/convention.h"

namespace noughts::internal {

// The most usual first.
Names BoardShapes();

// Whether the shape holds one player's stones, for `stones`, `x_stones` and `o_stones`.
bool HoldsOnePlayer(const std::string& shape);

// Whether code for one shape could be a slip of the pen for the other, as `ten` is for `flat`.
bool AreAlike(const std::string& shape, const std::string& other);

// A shape as adapters take it.
struct BoardLayout {
  static constexpr int kEmptyFiller = -1;
  static constexpr int kOtherFiller = -2;

  std::string form;        // "list", "tuples", "text", "dict", "numpy", "bits", "flags" or "cells".
  int width = 0;           // Of a row, or 0 if it is flat. For "cells", the first cell's number.
  std::vector<int> order;  // The cell in each place, or a filler.
  Names keys;              // For a dict.
  int height = 0;          // The rows of a layer, if the board is a list of layers.
};

BoardLayout LayoutOf(const Convention& convention, const Game& game);

// The shapes in which a grid can hold a board of the game; none if it is of another size.
Names ShapesOf(const Slot& grid, const Game& game);

// The call that question i gets, as the user could type it. `mover` is the player in it.
std::string CallText(const Convention& convention, Language language, const Questions& questions,
                     size_t i, Mark mover);

}  // namespace noughts::internal
