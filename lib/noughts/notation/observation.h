// The values of --layout: boards as frameworks for training agents hold them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "noughts/engine/board.h"
#include "noughts/notation/forms.h"
#include "noughts/rules/board_spec.h"

namespace noughts::internal {

// docs/agents.md defines them, and gives their sources.
// The numbers that a cell has.
constexpr int PlanesOf(CellLayout layout) {
  if (layout == CellLayout::kPettingZoo) return 2;
  return layout == CellLayout::kOpenSpiel || layout == CellLayout::kOpenSpielEgocentric ? 3 : 1;
}

// Whether it tells the mover's stones from the other's, and not X's from O's.
constexpr bool IsForMover(CellLayout layout) {
  return layout == CellLayout::kRelative || layout == CellLayout::kPettingZoo ||
         layout == CellLayout::kOpenSpielEgocentric;
}

// At the end of a game a framework shows the board to both players. So a finished board that was
// read for the mover, and that a game reaches only as the other player saw it, is turned into that.
void TakeEitherViewOfEnd(Board& board, Starter first);

// Turns a board into an array of small numbers, and back. With one plane those are 1, -1 and 0.
class Observer {
 public:
  Observer(CellLayout layout, BoardSpec spec, bool gravity);

  CellLayout layout() const { return layout_; }
  int size() const { return PlanesOf(layout_) * spec_.cells(); }
  std::vector<int> Shape() const;

  // The cell at each place of a plane.
  int CellAt(int place) const;
  // Moves are numbered by those places, or under gravity by columns. This gives the usual number of
  // a move, from 0; one that is out of range stays so.
  int UsualNumber(int move) const {
    return gravity_ || move < 0 || move >= spec_.cells() ? move : CellAt(move);
  }

  // Gives the first place whose numbers are no mark, or else the number of cells.
  int Decode(std::span<const int8_t> numbers, Mark starter, std::span<Mark> marks) const;
  // X has started.
  void Encode(std::span<const Mark> marks, std::span<int8_t> numbers) const;

 private:
  // Where the numbers of a place lie: they are `place_step` apart for places, and the planes of X
  // (or the mover), O and empty cells start at these.
  struct PlaneStarts {
    int place_step;
    int first;
    int second;
    int empty;  // Negative if there is none.
  };

  PlaneStarts Starts() const;

  CellLayout layout_;
  BoardSpec spec_;
  bool gravity_;
};

}  // namespace noughts::internal
